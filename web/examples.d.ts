/** What a script tag gives the examples. */
declare const Bunce: typeof import("bunce") & typeof import("bunce/elements");
