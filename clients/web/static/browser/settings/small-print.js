/** The operator's terms, privacy policy and contact. */

import { linkButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @param {Api["Config"]} config */
export function smallPrint({ terms_url, privacy_url, contact }) {
  const reach = contact && (contact.includes("://") ? contact : `mailto:${contact}`);
  const links = Object.entries({ Terms: terms_url, Privacy: privacy_url, Contact: reach }).flatMap(
    ([label, href]) => (href ? linkButton(label, href, "small") : []),
  );
  return links.length > 0 && h("nav", { class: "row", "aria-label": "About this server" }, links);
}
