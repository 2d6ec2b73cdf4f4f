// Cards that move. Nobody scripts a move: the cards on the page are compared before and after it is drawn.
// A card that turns up flies from where it last lay, or else from its `data-from` spot; one that has gone flies to
// its `data-to` spot. A spot is any element with `data-spot`.

const FLIGHT = { duration: 340, easing: "cubic-bezier(.2, .7, .3, 1)" };
const still = matchMedia("(prefers-reduced-motion: reduce)");

const cards = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".stage .card, .hand .card")]);

/** Where no stock lies, cards are dealt from the middle of the cloth. @param {string | undefined} name */
function spot(name) {
  const found = name && document.querySelector(`[data-spot="${CSS.escape(name)}"]`);
  if (found) return found.getBoundingClientRect();
  return name === "stock" ? document.querySelector(".centre")?.getBoundingClientRect() : undefined;
}

/** The keyframe that puts a card lying at `box` onto `other`. @param {DOMRect} box @param {DOMRect} other @param {boolean} shrunk */
function onto(box, other, shrunk) {
  const x = other.x + other.width / 2 - box.x - box.width / 2;
  const y = other.y + other.height / 2 - box.y - box.height / 2;
  return {
    translate: `${x}px ${y}px`,
    scale: shrunk ? 0.45 : other.height / box.height,
    opacity: shrunk ? 0.1 : 1,
  };
}

/** @param {HTMLElement} model @param {DOMRect} box @param {DOMRect} goal */
function flyCopy(model, box, goal, delay = 0) {
  const copy = document.createElement("span");
  copy.className = "card flying";
  copy.append(...[...model.querySelectorAll("svg")].map((drawing) => drawing.cloneNode(true)));
  Object.assign(copy.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.height / 1.46}px` });
  document.body.append(copy);
  const flight = copy.animate([{}, onto(box, goal, true)], { duration: 480, easing: "ease-in-out", delay });
  flight.onfinish = flight.oncancel = () => copy.remove();
}

/** Draw the page with `change`, and move the cards that it displaced. @param {() => void} change */
export function moveCards(change) {
  if (still.matches || document.hidden) return change();
  const before = new Map(cards().map((card) => [card, card.getBoundingClientRect()]));
  change();
  const gone = [...before].filter(([card]) => !card.isConnected);
  const arrived = cards().filter((card) => !before.has(card));
  const boxes = arrived.map((card) => card.getBoundingClientRect());
  let dealt = 0;
  arrived.forEach((card, index) => {
    const twin = card.dataset.card?.startsWith("?")
      ? -1
      : gone.findIndex(([old]) => old.dataset.card === card.dataset.card);
    const origin = twin < 0 ? spot(card.dataset.from) : gone.splice(twin, 1)[0][1];
    if (!origin || !boxes[index].width) return;
    const delay = twin < 0 ? 22 * dealt++ : 0;
    card.animate([{ ...onto(boxes[index], origin, twin < 0), offset: 0 }], {
      ...FLIGHT,
      delay,
      fill: "backwards",
    });
  });
  for (const [card, box] of gone) {
    const goal = spot(card.dataset.to);
    if (goal) flyCopy(card, box, goal);
  }
}

/** Fly copies of the card that lies on one spot to another, as when someone draws. @param {string} from @param {string} to */
export function deal(from, to, count = 1) {
  const model = /** @type {HTMLElement | null} */ (
    document.querySelector(`[data-spot="${CSS.escape(from)}"] .card`)
  );
  const goal = spot(to);
  if (!model || !goal || still.matches || document.hidden) return;
  for (let index = 0; index < Math.min(count, 6); index++)
    flyCopy(model, model.getBoundingClientRect(), goal, 110 * index);
}
