import { headingOfList, sizeOfList, type Catalogue, type CatalogueItem, type CheckedFile } from "../core";
import type { CatalogueView } from "./messages";

/** A Server may list thousands, so each list is given in steps. */
const STEP = 100;

/** Where the user is in one file's catalogue. */
export class CataloguePresenter {
  private search = "";
  private limit = STEP;
  private made: { file: CheckedFile; catalogue: Catalogue | undefined } | undefined;

  find(search: string): void {
    this.search = search;
    this.limit = STEP;
  }

  showMore(): void {
    this.limit += STEP;
  }

  present(file: CheckedFile): CatalogueView {
    if (this.made?.file !== file) this.made = { file, catalogue: file.catalogue() };
    const { search, limit } = this;
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const servers = (this.made.catalogue?.servers ?? []).map((server) => ({
      ...server,
      lists: server.lists.map((list) => {
        const found = words.length > 0 ? list.items.filter((item) => mentions(item, words)) : list.items;
        return {
          kind: list.kind,
          gap: list.gap,
          heading: headingOfList(list),
          size: list.items.length > 0 ? sizeOfList(list) : undefined,
          items: found.slice(0, limit),
          moreCount: Math.max(0, found.length - limit),
        };
      }),
    }));
    return { search, servers };
  }
}

function mentions(item: CatalogueItem, words: readonly string[]): boolean {
  const names = item.arguments.map((row) => ("name" in row ? row.name : ""));
  const text = [item.name, item.title, item.description, item.address, ...names].join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}
