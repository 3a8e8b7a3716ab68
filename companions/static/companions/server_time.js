// The server's clock, as well as its answers tell it.
//
// An answer was stamped after its request left and before it arrived, which bounds how far the
// server's clock is from this device's monotonic one. All the answers' bounds hold together, so a
// late one is only a loose one, and their order doesn't matter.

const serverTime = (() => {
  const DRIFT = 0.0005; // how fast two clocks may part, which loosens old bounds
  let low = -Infinity;
  let high = Infinity;
  let boundedAt = 0;
  let latest = { sent: -Infinity }; // the answer to the most recent request

  function hear(stamp, sent, arrived = performance.now()) {
    const slack = (arrived - boundedAt) * DRIFT;
    const [least, most] = [stamp - arrived, stamp - sent];
    const narrowed = [Math.max(low - slack, least), Math.min(high + slack, most)];
    const isLatest = sent >= latest.sent;
    // If they don't meet, the device has slept or the server's clock was set: believe the newer.
    if (narrowed[0] <= narrowed[1]) [low, high] = narrowed;
    else if (isLatest) [low, high] = [least, most];
    else return;
    boundedAt = arrived;
    if (isLatest) latest = { sent, stamp, arrived };
  }

  return {
    hear,
    now: () => performance.now() + (low + high) / 2,
    lastWord: () => latest.stamp, // up to this time, the board is known to be right
    silence: () => performance.now() - latest.arrived,
  };
})();
