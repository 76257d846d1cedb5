// Splits code into the parts that the editor colours. Whatever is not closed runs to the end of its line or of
// the text, so the time is linear.

/** @typedef {{kind: string, text: string}} Part `kind` is a class of layout.css, or empty. */

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const DOUBLE = String.raw`"(?:\\.|[^"\\\n])*"?`;
const SINGLE = String.raw`'(?:\\.|[^'\\\n])*'?`;
const BLOCK = String.raw`"""[^]*?(?:"""|$)`;
const BACKTICKS = "`[^`]*`?";
const SHARED = "break continue else false for if return true";

const C = {
  comment: SLASHES,
  string: `${DOUBLE}|${SINGLE}`,
  keywords: `${SHARED} auto bool case catch char class const constexpr default delete do double enum extern float goto
    inline int long namespace new nullptr operator private protected public short signed sizeof static struct switch
    template this throw try typedef typename union unsigned using void while #define #else #endif #if #ifdef #ifndef
    #include #pragma`,
};

/** @type {Record<string, typeof C>} By the suffix of a language's files. Any other is coloured as C is. */
const SYNTAXES = {
  py: {
    comment: "#.*",
    string: `${BLOCK}|'''[^]*?(?:'''|$)|${DOUBLE}|${SINGLE}`,
    keywords: `False None True and as assert break class continue def del elif else except finally for from global if
      import in is lambda nonlocal not or pass raise return try while with yield`,
  },
  java: {
    comment: SLASHES,
    string: `${BLOCK}|${DOUBLE}|${SINGLE}`,
    keywords: `${SHARED} boolean byte case catch char class default do double enum extends final finally float
      implements import instanceof int interface long new null package private protected public record short static
      super switch this throw throws try var void while`,
  },
  kt: {
    comment: SLASHES,
    string: `${BLOCK}|${DOUBLE}|${SINGLE}`,
    keywords: `${SHARED} as catch class const do fun import in interface is null object override package private this
      throw try val var when while`,
  },
  go: {
    comment: SLASHES,
    string: `${BACKTICKS}|${DOUBLE}|${SINGLE}`,
    keywords: `${SHARED} case chan const default defer func go goto import interface map nil package range select struct
      switch type var`,
  },
  rs: {
    comment: SLASHES,
    // A quote that is not closed at once starts a lifetime.
    string: String.raw`${DOUBLE}|'(?:\\.[\w{}]{0,8}|[^'\\\n])'`,
    keywords: `${SHARED} Self as const dyn enum fn impl in let loop match mod move mut pub ref self static struct trait
      type unsafe use where while`,
  },
  js: {
    comment: SLASHES,
    string: `${BACKTICKS}|${DOUBLE}|${SINGLE}`,
    keywords: `${SHARED} async await case catch class const default delete do extends finally function import in
      instanceof let new null of switch this throw try typeof undefined var while yield`,
  },
};

/** A larger text is no solution, and colouring it would slow down each key. */
const MOST_CHARACTERS = 200_000;

/**
 * @param {string} code
 * @param {string} suffix
 * @returns {Part[][]} The parts of each line.
 */
export function coloured(code, suffix) {
  if (code.length > MOST_CHARACTERS) return code.split("\n").map((text) => [{ kind: "", text }]);
  const syntax = SYNTAXES[suffix] ?? C;
  const keywords = new Set(syntax.keywords.split(/\s+/));
  const number = String.raw`\d(?:'?\w|\.\d)*`;
  const tokens = new RegExp(String.raw`(${syntax.comment})|(${syntax.string})|(${number})|#?[\p{L}_]\p{IDC}*|\s+|[^]`, "gu");
  /** @type {Part[][]} */
  const lines = [[]];
  for (const [token, comment, string, digits] of code.matchAll(tokens)) {
    const kind = (comment && "comment") || (string && "string") || (digits && "number") || (keywords.has(token) ? "keyword" : "");
    token.split("\n").forEach((text, index) => {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last?.kind === kind) last.text += text;
      else line.push({ kind, text });
    });
  }
  return lines;
}
