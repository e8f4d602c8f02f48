// Search that takes a whole question. A page scores by Okapi BM25 in three ways: for its
// best passage, for its whole text, and for the best passage that links to it, such as a
// symptom or an entry of the glossary.

const K1 = { passage: 1.2, page: 8 }; // how often a word must occur to earn half its weight
const B = 0.75;
const COUNTS_AS = { heading: 4, title: 1, text: 1, code: 0.3 }; // a word, by where it stands
const OWN_WORDS = 0.4; // what the reader's wording adds to the idea that it names
const NOT_A_LESSON = 0.6; // other pages mention much that they do not explain
const ENOUGH = 0.3; // of the best score, for a page to be listed
const MOST_PAGES = 12;

const keysOf = (text) => terms(text).flatMap(({ idea, words }) => (idea ? [idea, ...words] : words));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Add up pairs of a key and a weight.
function tally(pairs) {
  const counts = new Map();
  for (const [key, weight] of pairs) counts.set(key, (counts.get(key) ?? 0) + weight);
  return counts;
}

const count = (passage) =>
  tally(Object.entries(COUNTS_AS).flatMap(([field, weight]) => keysOf(passage[field]).map((key) => [key, weight])));

// The keys to look for, each with its share of a word's weight.
function wantedBy(query, known) {
  // A word that the book lacks may be the start of one that it has.
  const complete = (word) => (known.has(word) || word.length < 4 ? word : [...known].find((key) => key.startsWith(word)));
  const shares = new Map();
  for (const { idea, words } of terms(query)) {
    if (idea) shares.set(idea, 1);
    for (const word of words) shares.set(complete(word), idea ? OWN_WORDS / words.length : 1);
  }
  return [...shares];
}

// Each document's score, where the best is 1. A document is its counts of keys.
function bm25(wanted, documents, k1) {
  const lengths = documents.map((counts) => sum([...counts.values()]));
  const usualLength = sum(lengths) / documents.length;
  const weights = wanted.map(([key, share]) => {
    const having = documents.filter((counts) => counts.has(key)).length;
    return share * Math.log(1 + (documents.length - having + 0.5) / (having + 0.5));
  });
  const scores = documents.map((counts, d) => {
    const half = k1 * (1 - B + (B * lengths[d]) / usualLength);
    return sum(wanted.map(([key], w) => (counts.has(key) ? (weights[w] * counts.get(key)) / (counts.get(key) + half) : 0)));
  });
  const best = Math.max(...scores) || 1;
  return scores.map((score) => score / best);
}

function rank(query) {
  const passages = PAGES.flatMap((page) => page.passages.map((passage) => ({ ...passage, page, title: page.title })));
  const byPassage = passages.map(count);
  const byPage = PAGES.map((page) => tally(byPassage.filter((_, i) => passages[i].page === page).flatMap((counts) => [...counts])));
  const wanted = wantedBy(query, new Set(byPage.flatMap((counts) => [...counts.keys()])));
  bm25(wanted, byPassage, K1.passage).forEach((fit, i) => (passages[i].fit = fit));
  passages.sort((a, b) => b.fit - a.fit);

  const hits = bm25(wanted, byPage, K1.page).map((whole, i) => {
    const page = PAGES[i];
    const best = passages.find((passage) => passage.page === page);
    const votes = passages.filter(({ links }) => links.includes(page.name)).map(({ fit, links }) => fit / links.length);
    // A short answer that fits exactly must be able to beat a lesson on the subject.
    const score = best?.fit && 2 * best.fit ** 2 + whole * (page.isLesson ? 1 : NOT_A_LESSON) + Math.max(0, ...votes) ** 2;
    return { ...best, wanted, score: score ?? 0 };
  });
  hits.sort((a, b) => b.score - a.score);
  return hits.filter(({ score }) => score > ENOUGH * hits[0].score).slice(0, MOST_PAGES);
}

// A short passage from its start; otherwise from the line that fits best.
function excerpt({ text, wanted }) {
  const lines = text.split("\n").filter(Boolean);
  const fits = lines.map(keysOf).map((keys) => sum(wanted.map(([key, share]) => share * keys.includes(key))));
  const rest = lines.slice(text.length < 400 ? 0 : fits.indexOf(Math.max(...fits))).join(" ");
  return rest.replace(/^(.{220}\S*)\s.*/, "$1 …");
}

function show(query) {
  const items = rank(query).map((hit) => {
    const { page, heading, anchor } = hit;
    // `found` tells guess.js that the reader has come for something that it may be hiding.
    const href = `${page.address}?found${anchor && `#${anchor}`}`;
    const title = heading === page.title ? heading : `${page.title} › ${heading}`;
    return element("li", {}, element("a", { href }, title), element("p", { className: "context" }, excerpt(hit)));
  });
  const summary = items.length ? "The best match comes first." : "Nothing matches. Try other words.";
  document.getElementById("search-results").append(
    element("p", { className: "search-summary", role: "status" }, summary),
    element("ul", { className: "search" }, ...items),
  );
}

const asked = new URLSearchParams(location.search).get("q")?.trim();
const field = document.querySelector(".bd-search-container input");
field.value = asked ?? "";
if (asked) show(asked);
else field.focus();
