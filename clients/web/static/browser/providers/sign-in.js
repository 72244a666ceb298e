/** Signing in with a provider's identity, or making its account. */

import { currentToken, ensurePlayer, signIn } from "../account/identity.js";
import { loadProfile } from "../account/name.js";
import { api } from "../lib/api.js";
import { load, persist } from "../lib/connection.js";
import { fieldFor } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { input, signedInAs } from "../signing-in/access.js";
import { createMergeOffer } from "../signing-in/merging.js";

/** @param {{display_name: string}} player */
const welcome = (player) => ({ message: signedInAs(player), isSignedIn: true });

/** @type {import("./screen.js").Step} */
export async function signInOrUp({ credentials, player_id, name, signal }) {
  const me = await loadProfile(signal);
  const accountToken = me && !me.guest ? currentToken() : null;
  if (me && me.id === player_id) return welcome(me);

  if (!player_id) {
    const username = input("username");
    const about = `No account here signs in with this ${name} identity. If you have one, cancel, sign in to it another way, and link ${name} under “Email and password”.`;
    return {
      title: "Sign up",
      fields: [
        h("p", {}, about),
        !!me?.guest && h("p", {}, "Your matches stay with you."),
        fieldFor("username", "Username", username),
      ],
      action: "Create my account",
      async submit() {
        const wanted = { ...credentials, username: username.value };
        if (accountToken) return welcome(await signIn(wanted, accountToken));
        // Linking leaves a guest their token, and so their push notifications.
        await ensurePlayer();
        await api.post("/me/identities", wanted);
        return welcome((await load("/me/summary", signal)).player);
      },
    };
  }

  if (!me?.guest) return welcome(await persist(() => signIn(credentials, accountToken), signal));
  const merge = createMergeOffer();
  return {
    title: `Sign in with ${name}`,
    fields: merge.element,
    action: "Continue",
    async submit() {
      const player = await signIn(credentials, null);
      return { message: [signedInAs(player), " ", await merge.carryOut()], isSignedIn: true };
    },
  };
}
