// Runs before the page is painted, so that a chosen theme never flashes the other one.
if (localStorage.getItem("theme")) {
  document.documentElement.dataset.theme = localStorage.getItem("theme");
}
