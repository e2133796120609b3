const ARABIC_DIGITS = /[٠-٩۰-۹]/g;
const LOOKALIKES = { ٱ: "ا", ى: "ي", ة: "ه", ی: "ي", ک: "ك", ς: "σ", ß: "ss" };

/** As `core.text.names.search_key`: blind to case, spacing, accents and the forms of a letter. */
export function searchKey(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}\s\u0640]/gu, "")
    .replace(ARABIC_DIGITS, (digit) => digit.charCodeAt(0) % 16);
  return [...bare].map((letter) => LOOKALIKES[letter] ?? letter).join("");
}
