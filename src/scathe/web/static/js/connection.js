// The stream of changes from the server. A lost connection shows, and is tried again until it mends.

const SILENCE_MS = 12_000; // Two missed heartbeats.
const RETRY_MS = 700;

export function showConnection(state) {
  document.documentElement.dataset.connection = state;
}

export function listen(url, onMessage) {
  let source, timer;

  function wait(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function open() {
    source?.close();
    clearTimeout(timer);
    // A browser allows six connections to a server, so a tab in the background gives its own up.
    if (document.hidden) return;
    source = new EventSource(url);
    source.onerror = lost;
    source.addEventListener("beat", heard);
    source.onmessage = ({ data }) => {
      heard();
      onMessage(JSON.parse(data));
    };
    wait(SILENCE_MS, lost);
  }

  function heard() {
    showConnection("live");
    wait(SILENCE_MS, lost);
  }

  function lost(event) {
    const wasTurnedAway = event && source.readyState === EventSource.CLOSED;
    source.close();
    showConnection(wasTurnedAway ? "refused" : "lost");
    wait(RETRY_MS, open);
  }

  document.addEventListener("visibilitychange", open);
  open();
}
