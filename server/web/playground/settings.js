// The query's controls, as the fields of a request.
/** @import { Diagonal } from "./types.js" */
import { inputById, selectById } from "./dom.js";

/**
 * The number in a control, or nothing if it is empty. Throws if the control would not take it.
 * @param {string} id
 */
export function numberIn(id) {
  const input = inputById(id);
  if (input.validity.valid) return input.value === "" ? undefined : input.valueAsNumber;
  const label = input.ariaLabel ?? input.labels?.[0].firstChild?.textContent?.trim();
  throw new Error(`${label}: ${input.validationMessage}`);
}

export const unitSize = () => (inputById("size").validity.valid ? (numberIn("size") ?? 1) : 1);

/** The movement rule that the user chose, if the grid can take one. */
export function diagonalOption() {
  const { value, disabled } = selectById("diagonal");
  return { diagonal: value && !disabled ? /** @type {Diagonal} */ (value) : undefined };
}
