/** Sorts the numbers from 0 into sets that can be merged. This is the union-find structure. */
export class DisjointSets {
  private constructor(
    private readonly parents: Int32Array,
    /** How many sets there are. */
    public count: number,
  ) {}

  /** Starts with each of this many numbers in a set of its own. */
  static ofSingles(count: number): DisjointSets {
    const parents = new Int32Array(count);
    for (let each = 0; each < count; each++) parents[each] = each;
    return new DisjointSets(parents, count);
  }

  /** Gives the member that stands for this one's set. */
  find(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]!]!;
    return at;
  }

  merge(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    if (first === second) return;
    this.parents[Math.max(first, second)] = Math.min(first, second);
    this.count--;
  }

  copy(): DisjointSets {
    return new DisjointSets(this.parents.slice(), this.count);
  }
}
