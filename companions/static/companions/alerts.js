// The timer's sound and vibration, and the button that turns them off.

const alerts = (() => {
  // Pitch in hertz, and a pattern of milliseconds on and off.
  const SIGNALS = {
    turn: [660, [120]],
    warning: [880, [60, 80, 60]],
    bank: [520, [200, 100, 200]],
    penalty: [260, [400, 120, 400, 120, 400]],
  };
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
  let audio = null;
  let isOn = true;
  try {
    isOn = localStorage.tableAlerts !== "off";
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }

  function signal(name, words) {
    if (words) announce(words);
    if (!isOn) return;
    const [pitch, pattern] = SIGNALS[name];
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
    if (audio?.state !== "running") return;
    let start = audio.currentTime;
    pattern.forEach((milliseconds, index) => {
      const end = start + milliseconds / 1000;
      if (index % 2 === 0) {
        const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
        tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
        tone.start(start);
        tone.stop(end);
      }
      start = end;
    });
  }

  function show() {
    document.getElementById("alerts")?.setAttribute("aria-pressed", isOn);
    const note = document.getElementById("sound-note");
    if (!note) return;
    const needsTap = isOn && audio?.state !== "running";
    const mayBeMuted = isOn && isApple && !navigator.audioSession;
    // Once shown it stays, or the counters below would move under a tapping finger.
    if (needsTap || mayBeMuted) note.toggleAttribute("hidden", false);
    let text = needsTap ? "Tap here to turn the sound on." : `Sound is ${isOn ? "on" : "off"}.`;
    if (mayBeMuted) text += " Alerts can't sound while this device is on silent.";
    if (note.textContent !== text) note.textContent = text;
  }

  function toggle() {
    isOn = !isOn;
    try {
      localStorage.tableAlerts = isOn ? "on" : "off";
    } catch {
      // As above.
    }
  }

  // Browsers allow sound only after a tap.
  function prepareSound() {
    // An iPhone's silent switch mutes every other type. This one stops other apps' music.
    if (navigator.audioSession) navigator.audioSession.type = isOn ? "playback" : "auto";
    if (!isOn) return audio?.suspend();
    audio ??= Object.assign(new AudioContext(), { onstatechange: show });
    return audio.resume();
  }

  document.addEventListener("click", async ({ target }) => {
    if (!document.getElementById("alerts")) return;
    const onButton = target.closest("#alerts");
    if (onButton) toggle();
    const ready = prepareSound();
    if (!onButton) return;
    show();
    toast(isOn ? "Sound and vibration are on." : "Sound and vibration are off.", "good");
    await ready;
    signal("turn");
  });

  document.addEventListener("table:drawn", show);
  return { signal };
})();
