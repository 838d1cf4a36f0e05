// Changes go to the server one at a time. Each names the revision that was on the screen, and keeps its id if retried.

import { showConnection } from "./connection.js";

const RETRY_MS = 500;
const MAX_TRIES = 20;

let queue = Promise.resolve();
const ownSteps = new Map();

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves once every change made so far has been answered. */
export const answered = () => queue;

const revisionShown = () => document.getElementById("page").dataset.revision;

/** Resolves to the server's answer, which has an `error` if nothing was changed. */
export function post(url, body, seen = revisionShown()) {
  queue = queue.then(async () => {
    // A quick typist runs ahead of the screen, but knows what their own commands did.
    let revision = seen;
    while (ownSteps.has(revision)) revision = ownSteps.get(revision);
    const answer = await send(url, body, { "Scathe-Revision": revision ?? "", "Idempotency-Key": newId() });
    if (Number(answer.revision) > Number(revision)) ownSteps.set(revision, String(answer.revision));
    return answer;
  });
  return queue;
}

async function send(url, body, headers) {
  const request = { method: "POST", headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      return await (await fetch(url, request)).json();
    } catch {
      showConnection("lost");
      await pause(RETRY_MS);
    }
  }
  return { error: "The table did not answer. When it is back, see whether that was done before you do it again." };
}
