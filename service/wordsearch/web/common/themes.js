// The themes from which a puzzle can draw its words.

import { el } from "./dom.js";

const languageNames = new Intl.DisplayNames("en", { type: "language" });
const baseOf = (language) => language?.split("-")[0] ?? null;

export const listThemes = async (api) => (await api.get("v1/dictionaries")).dictionaries.filter(({ is_theme }) => is_theme);

/** The language in which to offer themes first: the browser's, if any theme is in it. */
function preferredLanguage(themes) {
  const offered = themes.map(({ language }) => baseOf(language));
  return navigator.languages.map(baseOf).find((language) => offered.includes(language)) ?? "en";
}

export function randomTheme(themes) {
  const preferred = preferredLanguage(themes);
  const choices = themes.filter(({ language }) => baseOf(language) === preferred);
  return choices[Math.floor(Math.random() * choices.length)];
}

/** An <optgroup> of themes for each language. */
export function themeOptions(themes) {
  const languages = new Set([preferredLanguage(themes), ...themes.map(({ language }) => baseOf(language))]);
  return [...languages].map((base) =>
    el(
      "optgroup",
      { label: base ? languageNames.of(base) : "Other lists" },
      themes
        .filter(({ language }) => baseOf(language) === base)
        .sort((a, b) => a.title.localeCompare(b.title))
        .map(({ name, title, language }) => el("option", { value: name, lang: language }, title)),
    ),
  );
}
