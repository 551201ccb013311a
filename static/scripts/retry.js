// Try again: replace what is damaged, take a newer build if there is one, and reload.

import { renew, sift } from "./copies.js";
import { suspects } from "./downloads.js";
import { takeNewest } from "./offline.js";
import { build, byId, isControlled, plainFetch } from "./page.js";

// What has not come by then goes on arriving after the reload, where its progress shows.
const LONGEST = 8000;

async function mend(path) {
  const good = await sift(path);
  const isLarge = path.replace(/\.xz$/, "") in build.packed;
  if (!good && (!isLarge || suspects.has(path))) await renew(path);
}

// With no signal and no offline copy, a reload would swap the tables for the browser's error page.
const isCutOff = async () =>
  !isControlled() && !(await plainFetch(location.href, { cache: "no-store" }).catch(() => null));

export async function retry() {
  const show = (textContent, disabled) =>
    Object.assign(byId("boot-retry"), { textContent, disabled });
  const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  show("Trying…", true);
  const cutOff = isCutOff();
  const work = Promise.allSettled([...Object.keys(build.digests).map(mend), takeNewest()]);
  await Promise.race([Promise.all([work, cutOff]), wait(LONGEST)]);
  if (await Promise.race([cutOff, wait(0)])) show("No signal yet. Try again", false);
  else location.reload();
}
