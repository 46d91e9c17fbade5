/** A tag is cut from its page and keeps all of it in memory. Past this many characters of pages, all are let go. */
const MAX_HELD = 2_000_000;
const MAX_TAGS = 20_000;

/**
 * The tags of this page and of the one before, by their markup. The pages of a site share their frame, and a page shares
 * nearly everything with its old self.
 */
export class TagMemory<Tag> {
  private current = new Map<string, Tag>();
  private previous: Map<string, Tag> | null = null;
  private held = 0;

  /** The memory for the page that follows. One that is too long to hold gets a memory that nothing else keeps. */
  forPage(length: number): TagMemory<Tag> {
    if (length > MAX_HELD) return new TagMemory();
    const full = this.held + length > MAX_HELD;
    this.held = full ? length : this.held + length;
    this.previous = full ? null : this.current;
    this.current = new Map();
    return this;
  }

  get(markup: string): Tag | undefined {
    let tag = this.current.get(markup);
    if (tag === undefined && (tag = this.previous?.get(markup)) !== undefined) this.set(markup, tag);
    return tag;
  }

  set(markup: string, tag: Tag): void {
    if (this.current.size >= MAX_TAGS) this.current.clear();
    this.current.set(markup, tag);
  }
}
