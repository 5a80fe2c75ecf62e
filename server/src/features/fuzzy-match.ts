/** Whether `text` has all of `letters`, in their order and in any case. */
export function hasInOrder(text: string, letters: string): boolean {
  let position = 0;
  for (const letter of letters.toLowerCase()) {
    position = text.toLowerCase().indexOf(letter, position) + 1;
    if (position === 0) return false;
  }
  return true;
}
