// Looks a learner's marks up in an exercise's lists of answers, which `ninefold-course` writes.

import { counted } from "#pages/dom.js";

/**
 * A claim is written `r1c2=5` or `r1c2<>5`.
 * @typedef {object} AnswerKey
 * @property {string[][][]} accepted For each answer its parts, and for each the claims that say it.
 * @property {string[][][]} patterns The same for the cells of each pattern.
 * @property {[reason: string, claims: string[]][]} refused Every other claim.
 */

/**
 * The verdict on one or more claims, with the number of the answer that they give.
 * @param {string[]} claims
 * @param {AnswerKey} key
 * @returns {{ kind: "right" | "incomplete" | "wrong", text: string, answer?: number }}
 */
export function lookUp(claims, { accepted, patterns, refused }) {
  const isGiven = (/** @type {string[]} */ part) => part.some((claim) => claims.includes(claim));
  const isPattern = patterns.some(
    (parts) => parts.every(isGiven) && claims.every((claim) => parts.flat().includes(claim)),
  );
  for (const claim of claims) {
    const [reason] = refused.find(([, listed]) => listed.includes(claim)) ?? [];
    if (reason && isPattern) {
      return { kind: "incomplete", text: "That is the pattern; now mark the removals." };
    }
    if (reason) return { kind: "wrong", text: `✗ No. ${claim} ${reason}` };
  }
  const answers = accepted.map((parts, answer) => {
    const missing = parts.filter((part) => !isGiven(part)).length;
    return { answer, missing, listed: parts.flat() };
  });
  answers.sort((a, b) => a.missing - b.missing);
  const begun = claims.flatMap((claim) => answers.find((one) => one.listed.includes(claim)) ?? []);
  const { answer, missing } = begun.reduce((a, b) => (b.missing > a.missing ? b : a));
  if (missing === 0) return { kind: "right", text: "✓ Right.", answer };
  const more = counted(missing, "more candidate");
  return { kind: "incomplete", text: `So far so good, but it removes ${more}.` };
}
