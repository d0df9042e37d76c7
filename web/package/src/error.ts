/** Bad input, or a limit. The message names the cause and the place. */
export class PetriError extends Error {
  override name = "PetriError";
}
