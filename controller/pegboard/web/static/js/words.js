// The page's language. Every string comes from the board's own files of words.

import { insist } from "./requests.js";

const REMEMBERED = "pegboard.language";

export let languages;
export let language;
export let words;
let locale;
let wanted;

export async function loadWords() {
  languages = await insist("api/languages");
  const wishes = [recall(), ...navigator.languages.map(languageOf)];
  await speak(wishes.find((code) => Object.keys(languages).includes(code)) ?? "en");
}

export async function chooseLanguage(code) {
  remember(code);
  await speak(code);
}

/** The text under a dotted key, with its blanks filled. `count` chooses among plural forms. */
export function say(key, values = {}) {
  const found = key.split(".").reduce((table, part) => table[part], words);
  const text = typeof found === "string" ? found : pluralForm(found, values.count);
  return text.replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/** A message from the board, `{ key, args }`, in the page's language. Anything else stays as it is. */
export function translate(message) {
  if (typeof message !== "object") return message;
  const values = Object.entries(message.args).map(([name, value]) => [name, translate(value)]);
  return say(message.key, Object.fromEntries(values));
}

export function number(value, options = { maximumFractionDigits: 2 }) {
  return value.toLocaleString(locale, options);
}

export function percent(share) {
  return number(share, { style: "percent" });
}

export function listed(numbers) {
  return new Intl.ListFormat(locale).format(numbers.map(String));
}

export function moment(timestamp, style = { dateStyle: "medium", timeStyle: "short" }) {
  return new Date(timestamp).toLocaleString(locale, style);
}

/** A calendar date, YYYY-MM-DD, which is the same day in every time zone. */
export function day(date) {
  return moment(date, { dateStyle: "long", timeZone: "UTC" });
}

/** Minutes and seconds, as 12:05. */
export function clockTime(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

async function speak(code) {
  wanted = code;
  const table = await insist(`api/words/${code}`);
  if (code !== wanted) return;
  words = table;
  language = document.documentElement.lang = code;
  // The browser may know more, such as whether English dates put the day first.
  locale = navigator.languages.find((tag) => languageOf(tag) === code && isWellFormed(tag)) ?? code;
}

function languageOf(tag) {
  return tag.split("-")[0].toLowerCase();
}

/** Some systems pass on their own names for a locale, such as `en-US@posix`. */
function isWellFormed(tag) {
  return /^[a-z]{2}(-[a-z]{2})?$/i.test(tag);
}

function pluralForm(forms, count) {
  return forms[new Intl.PluralRules(language).select(count)] ?? forms.other ?? forms.many;
}

function shown(value) {
  return typeof value === "number" ? number(value) : value;
}

function recall() {
  try {
    return localStorage.getItem(REMEMBERED);
  } catch {
    return null;
  }
}

function remember(code) {
  try {
    localStorage.setItem(REMEMBERED, code);
  } catch {
    // With storage blocked, the choice lasts as long as the page.
  }
}
