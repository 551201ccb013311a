// Try again: replace what is damaged, take a newer build if there is one, and reload.

import { renew, sift } from "./copies.js";
import { suspects } from "./downloads.js";
import { takeNewest } from "./offline.js";
import { build, byId } from "./page.js";

// What has not come by then goes on arriving after the reload, where its progress shows.
const LONGEST = 8000;

async function mend(path) {
  const good = await sift(path);
  const isLarge = path.replace(/\.xz$/, "") in build.packed;
  if (!good && (!isLarge || suspects.has(path))) await renew(path);
}

export async function retry() {
  Object.assign(byId("boot-retry"), { disabled: true, textContent: "Trying…" });
  const work = Promise.allSettled([...Object.keys(build.digests).map(mend), takeNewest()]);
  await Promise.race([work, new Promise((resolve) => setTimeout(resolve, LONGEST))]);
  location.reload();
}
