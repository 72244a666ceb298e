/** If one module of the first load fails, none runs. So this one imports nothing. */

const PAUSE_MS = 3000;

async function reloadOnceAnswered() {
  const signal = AbortSignal.timeout(20_000);
  const answer = await fetch("/api/v1/config", { signal }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(reloadOnceAnswered, PAUSE_MS);
}

document.querySelector("script[src$='main.js']")?.addEventListener("error", () => {
  document
    .querySelector("#screen p")
    ?.replaceChildren("You are offline, or the server is down. Reconnecting…");
  setTimeout(reloadOnceAnswered, PAUSE_MS);
});
