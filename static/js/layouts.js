// Which key was meant, on any keyboard layout.

const OTHER_SCRIPT = /[^\p{ASCII}\p{Script=Latin}]/u;
const SIGNS = { "+": "+", "=": "+", "-": "-", "?": "?", "؟": "?" };
const LAST_COMMON_DIGIT = 5;

// A lower-case Latin letter, a digit, a sign, or a name such as "Enter".
export function keyMeant({ key, code }) {
  const sign = SIGNS[key.normalize("NFKC")];
  // The top row goes by place, since many layouts have other things there. Some have their only "-" or "?" on 6 or 7.
  const digit = /^Digit([1-9])$/.exec(code)?.[1];
  if (digit && !(sign && digit > LAST_COMMON_DIGIT)) return digit;
  if (sign) return sign;
  // A Latin letter is itself wherever it lies. Other keyboards have the US letters printed beside their own.
  const isHebrewW = key === "'" && code === "KeyW";
  const printed = /^Key([A-Z])$/.exec(code)?.[1];
  if (printed && (OTHER_SCRIPT.test(key) || key === "Process" || isHebrewW)) return printed.toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}
