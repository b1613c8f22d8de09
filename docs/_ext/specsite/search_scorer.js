// Sphinx splits a query at hyphens, so by itself it ranks every rule whose id has those words
// alike. This puts the one that was asked for first. The numbers are Sphinx's defaults.
var Scorer = {
  score: ([, title, , , score, , kind]) => {
    const query = new URLSearchParams(location.search).get("q") ?? "";
    // An id is often pasted from a message, with its brackets or a colon.
    const id = query.replace(/^\W+|\W+$/g, "").toUpperCase();
    return kind === "object" && title === id ? score + 1000 : score;
  },
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
