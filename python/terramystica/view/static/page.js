// All that the offline page and the analysis board have in common. Each part listens to the film.
import "./position.js";
import "./caption.js";
import "./chart.js";
import "./moves.js";
