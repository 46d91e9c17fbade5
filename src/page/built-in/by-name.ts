/** A page can invent names without end, and must not fill the memory with them. */
const MAX_NAMES = 5000;

/** Works out the answer for each name once. */
export function byName<T extends object>(answerFor: (name: string) => T): (name: string) => T {
  const answers = new Map<string, T>();
  return (name) => {
    const known = answers.get(name);
    if (known) return known;
    if (answers.size >= MAX_NAMES) answers.clear();
    const answer = answerFor(name);
    // The name is a slice of its page, all of which it would keep in memory.
    answers.set(name.split('').join(''), answer);
    return answer;
  };
}
