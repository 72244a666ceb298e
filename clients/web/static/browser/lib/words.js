/** Small pieces of English. */

/** "1 point", "−10 points". @param {number} number @param {string} noun */
export const count = (number, noun, plural = `${noun}s`) =>
  `${figure(number)} ${Math.abs(number) === 1 ? noun : plural}`;

/** With a true minus sign. @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : figure(number));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "left_of_dealer" as "Left of dealer". @param {string} code */
export const fromCode = (code) => capital(code.replaceAll("_", " "));

/** "a, b and c". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** "a · b", of the parts that are there. @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
