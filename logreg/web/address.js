// The address bar follows the scene, so that it can be copied or bookmarked at any time.
import { quietly } from "./storage.js";

const PAUSE_MS = 250; // WebKit allows 100 changes of the history in 10 seconds

// `changed` hears of each new address.
export function createAddress(changed) {
  let wanted, timer;

  function write() {
    timer = null;
    if (!wanted || wanted === location.href) return;
    quietly(() => history.replaceState(history.state, "", wanted));
    wanted = null;
    changed();
    timer = setTimeout(write, PAUSE_MS);
  }

  return {
    follow({ inAddress, work }, longest) {
      const address = new URL(location.href);
      address.searchParams.set("s", work.token);
      if (!inAddress || address.href.length > longest) address.searchParams.delete("s");
      wanted = address.href;
      if (!timer) write();
    },
    // The reader has left the entry that the waiting address was meant for.
    forget: () => (wanted = null),
  };
}
