// The root of a site with its own puzzles leads to them. A link to solve leads to the solve page.

const page = /[#&]v\b/.test(location.hash) ? "solve.html" : "play.html";
location.replace(page + location.search + location.hash);
