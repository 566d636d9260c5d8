// The course's page. The fragment picks the view: a lesson, or else the list of them.

import { button, byId, messageOf, notice } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-taps.js";
import { onStoredElsewhere } from "../storage.js";
import { ENTRIES, showContents } from "./contents.js";
import { LessonScreen } from "./lesson-screen.js";
import { wayBack } from "./way-back.js";

/** @import {Entry} from "./contents.js" */

const PAGE_TITLE = document.title;

let leaving = new AbortController();
/** @type {Entry | undefined} This is the lesson that was open last. */
let last;

/** @param {"contents" | "lesson"} view */
function show(view) {
  for (const id of ["contents", "lesson"]) byId(id).hidden = id !== view;
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const anchor = location.hash.slice(1);
  const entry = ENTRIES.find((each) => each.anchor === anchor);
  for (const topic of ["lesson", "position"]) notice(topic);
  byId("finding").hidden = true;
  if (!entry) {
    if (anchor) notice("lesson", "This link names no lesson, so here are all of them.");
    return browse(signal);
  }
  try {
    const lesson = await load(entry);
    if (signal.aborted) return;
    document.title = `${entry.title} · ${PAGE_TITLE}`;
    last = entry;
    show("lesson");
    new LessonScreen(entry, lesson, signal);
  } catch (error) {
    if (signal.aborted) return;
    browse(signal);
    notice("lesson", messageOf(error), button("Try again", route));
  }
}

/** @param {Entry} entry */
async function load({ anchor }) {
  const response = await fetch(new URL(`lesson-${anchor}.json`, import.meta.url)).catch(() => null);
  const lesson = response?.ok && (await response.json().catch(() => null));
  if (!lesson) throw new Error("The lesson could not be loaded");
  return lesson;
}

/** @param {AbortSignal} signal */
function browse(signal) {
  document.title = PAGE_TITLE;
  show("contents");
  showContents();
  onStoredElsewhere(showContents, signal);
  last?.link.focus();
}

function offerWayBack() {
  const back = wayBack();
  if (!back) return;
  const { href, noun } = back;
  Object.assign(byId("leave"), { href, textContent: `‹ Your ${noun}` });
  for (const id of ["contents-back", "ending-back"]) {
    Object.assign(byId(id), { href, textContent: `Back to your ${noun}`, hidden: false });
  }
}

onhashchange = route;
guardAgainstDoubleTaps();
offerWayBack();
route();
