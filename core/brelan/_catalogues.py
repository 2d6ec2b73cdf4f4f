def best_language(wanted: list[str]) -> str:
    return next((each.strip()[:2] for each in wanted if each.strip()[:2] in ("en", "fr")), "en")
