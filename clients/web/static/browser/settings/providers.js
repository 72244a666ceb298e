/** The providers, such as Apple, that sign in to this account from an app. */

import { api, listAll } from "../lib/api.js";
import { panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/time.js";
import { fromCode } from "../lib/words.js";
import { refreshing, removableRow } from "./parts.js";

/** @param {AbortSignal} signal */
export const providersPanel = (signal) =>
  refreshing(async (refresh) => {
    const rows = (await listAll("/me/identities", signal)).map(({ provider, created_at }) =>
      removableRow(fromCode(provider), h("small", {}, `Linked ${dateAndTime(created_at)}`), {
        verb: "Unlink",
        effect: "It will no longer sign in to this account.",
        act: () => api.delete(`/me/identities/${provider}`).then(refresh),
      }),
    );
    return rows.length > 0 && panel("Linked sign-ins", h("ul", "list", rows));
  });
