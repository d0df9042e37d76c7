import type { Store } from "../app/state";
import { shelf, type Work } from "./shelf";

/** How many works that were only opened and run stay on the shelf. */
const maxUnedited = 10;

export function nameOf({ name, title }: Work): string {
  return name || title;
}

/** The works on the shelf, as the page lists them. */
export class Gallery {
  /** The works that the user has forgotten. They come back only if they are changed again. */
  readonly forgotten = new Set<string>();
  /** Another tab may take a work off the shelf, and its name with it. */
  private readonly names = new Map<string, string | undefined>();
  private hasComplained = false;

  constructor(private readonly store: Store) {}

  async list(): Promise<Work[]> {
    const works = await shelf.list().catch(() => []);
    this.store.update({ works });
    return works;
  }

  /** Offers to carry on with the newest work, and says whether there is any work at all. */
  async offer(): Promise<boolean> {
    const works = await this.list();
    const { declinedAt } = this.store.state.preferences;
    this.store.update({ offer: works.find(({ savedAt }) => savedAt > declinedAt) });
    return works.length > 0;
  }

  /** Another tab may have kept a later state since the work was listed. */
  async latest(work: Work): Promise<Work> {
    const stored = await shelf.get(work.id).catch(() => undefined);
    return stored && stored.savedAt >= work.savedAt ? stored : work;
  }

  decline(): void {
    this.store.update({ offer: undefined });
    this.store.prefer({ declinedAt: Date.now() });
  }

  /** `replaced` is the work that this one was restored from. It goes, unless it has changed. */
  async put(work: Work, isNew: boolean, replaced?: Work): Promise<void> {
    try {
      const stored = await shelf.get(replaced?.id ?? work.id);
      const name = stored?.name ?? this.names.get(work.id) ?? replaced?.name;
      this.names.set(work.id, name);
      this.forgotten.delete(work.id);
      await shelf.put({ ...work, name });
      if (replaced && stored?.savedAt === replaced.savedAt) await shelf.remove(replaced.id);
      const unedited = isNew
        ? (await shelf.list()).filter(({ edited, name }) => !edited && !name)
        : [];
      for (const { id } of unedited.slice(maxUnedited)) await shelf.remove(id);
      this.hasComplained = false;
      if (this.store.state.panel === "kept") await this.list();
    } catch (error) {
      this.complain(error);
    }
  }

  /** A work with a name is kept like one made by hand. */
  async rename(id: string, name: string): Promise<void> {
    this.names.set(id, name);
    try {
      const work = await shelf.get(id);
      if (work) await shelf.put({ ...work, name });
    } catch (error) {
      this.complain(error);
    }
    await this.list();
  }

  async forget(id: string): Promise<void> {
    this.forgotten.add(id);
    await shelf.remove(id).catch((error) => this.complain(error));
    if (this.store.state.offer?.id === id) this.store.update({ offer: undefined });
    await this.list();
  }

  /** Only once, until something has been kept again. */
  complain(error: unknown): void {
    if (this.hasComplained) return;
    this.hasComplained = true;
    const refusal =
      error instanceof DOMException && error.name === "QuotaExceededError"
        ? "its storage is full"
        : "it forbids storage";
    const cause = typeof error === "string" ? error : refusal;
    this.store.complain(
      `Your work is not being kept in this browser: ${cause}. Save it as a file, under Share.`,
    );
  }
}
