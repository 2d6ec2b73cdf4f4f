import { h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { t } from "../page/language.js";
import { toast } from "../page/notices.js";

/** @param {MouseEvent} event @param {string} address */
async function copy(event, address) {
  /** @type {Element} */ (event.currentTarget).parentElement?.querySelector("input")?.select();
  // The clipboard API is missing on plain HTTP, which is how friends on one network connect.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(address).then(
        () => true,
        () => false,
      )
    : document.execCommand("copy");
  toast(
    copied ? t("Link copied.", "Lien copié.") : t("Copy the selected link.", "Copiez le lien sélectionné."),
  );
}

/** A link, with the ways to pass it on. @param {string} address */
export function linkToShare(address) {
  return h(
    "div.inline",
    null,
    h("input", {
      type: "text",
      readonly: true,
      value: address,
      "aria-label": t("Link", "Lien"),
      onfocus: (/** @type {any} */ event) => event.target.select(),
    }),
    h(
      "button",
      { type: "button", onclick: (/** @type {MouseEvent} */ event) => copy(event, address) },
      icon("copy"),
      t("Copy", "Copier"),
    ),
    "share" in navigator &&
      iconButton("share", t("Share", "Partager"), {
        onclick: () => navigator.share({ url: address }).catch(() => {}),
      }),
  );
}

/** @param {string} code @param {string} address */
export function invitation(code, address) {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return h(
    "div.invitation",
    null,
    h("img.qr", {
      src: `/qr.svg?text=${encodeURIComponent(address)}`,
      alt: t("QR code of the link", "Code QR du lien"),
    }),
    h(
      "div.invitation-code",
      null,
      h("span.faint", null, t("Table code", "Code de la table")),
      h("strong", null, code),
    ),
    linkToShare(address),
    local &&
      h(
        "p.faint.small-print",
        null,
        t(
          "This link works only on this computer. For friends, open the page at the server’s network address.",
          "Ce lien ne marche que sur cet ordinateur. Pour vos amis, ouvrez la page à l’adresse réseau du serveur.",
        ),
      ),
  );
}
