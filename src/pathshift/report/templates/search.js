// Finding rows by name or by gene, however the words are spelt.

const SPELLINGS = [
  [/alpha|α/g, "a"],
  [/beta|β/g, "b"],
  [/gamma|γ/g, "g"],
  [/kappa|κ/g, "k"],
  [/[ao]e(?=[a-z])/g, "e"],
  [/our/g, "or"],
  [/z(?=[aei])/g, "s"],
  [/([a-z])\1/g, "$1"],
];

const wordsOf = (text) =>
  text
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
/** The parts of a query or of a pasted list, in which a gene's symbol stays whole. */
const termsOf = (query) =>
  query
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
const folded = (text) => SPELLINGS.reduce((so, [from, to]) => so.replace(from, to), text);

/** Whether some text holds a word: from the start of one of its own, and on across any gaps. */
function mentions(text, word) {
  const own = wordsOf(text);
  return own.some((_, i) => {
    const rest = own.slice(i).join("");
    return rest.startsWith(word) || own.slice(i).map(folded).join("").startsWith(folded(word));
  });
}

/** Split a query into the `genes` that it names exactly, and its other `words`. */
function parsed(query, symbols) {
  const terms = termsOf(query);
  const genes = terms.filter((term) => symbols.has(term));
  return { genes, words: terms.filter((term) => !symbols.has(term)).flatMap(wordsOf) };
}

/** A search of pathways. A gene finds those that hold it, or that have it whole in their name. */
function pathwaySearch(members, measured = []) {
  const held = remembered((id) => new Set(members[id].map((gene) => gene.toLowerCase())));
  const symbols = new Set(
    [...Object.values(members).flat(), ...measured].map((s) => s.toLowerCase()),
  );
  return (rows, query) => {
    const { genes, words } = parsed(query, symbols);
    return rows.filter(
      ({ pathway, name }) =>
        genes.every((gene) => held(pathway).has(gene) || wordsOf(name || pathway).includes(gene)) &&
        words.every((word) => mentions(`${name} ${pathway}`, word)),
    );
  };
}

/** A search for any of some names, such as a pasted list of genes. Exact matches come first. */
const nameSearch =
  (...keys) =>
  (rows, query) => {
    const terms = termsOf(query);
    const has = (test) => (row) => keys.some((key) => test(row[key].toLowerCase()));
    const exact = rows.filter(has((name) => terms.includes(name)));
    const begun = rows.filter(has((name) => terms.some((term) => name.startsWith(term))));
    return terms.length > 1 && exact.length ? exact : [...new Set([...exact, ...begun])];
  };

const textSearch = (rows, query) =>
  rows.filter((row) =>
    wordsOf(query).every((word) => mentions(Object.values(row).join(" "), word)),
  );
