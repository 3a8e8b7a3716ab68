// Takes away a card's picture that can't be loaded, so that no broken-image mark lies on its drawn face.
(() => {
  const hideIfMissing = (image) => {
    if (image.matches?.(".card-art img") && image.complete && !image.naturalWidth) image.hidden = true;
  };
  document.addEventListener("error", ({ target }) => hideIfMissing(target), true);
  // Some failed before this ran. One that hasn't been asked for yet has no currentSrc.
  for (const image of document.images) if (image.currentSrc) hideIfMissing(image);
})();
