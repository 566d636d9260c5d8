// The constants that the builder has esbuild write into the scripts.

/** The words for colours, from logic/colors.py. */
declare const COLOR_WORDS: {
  hues: [end: number, name: string][];
  dark: Record<string, string>;
  pale: Record<string, string>;
  shades: Record<number, string[]>;
};
declare const PYODIDE_VERSION: string;
/** Pyodide's list of packages, cut down to none. */
declare const PYODIDE_LOCK: object;
/** For the module alone: the path of each file that its Python needs, from the site's root. */
declare const PYTHON_PATHS: import("./js/pyodide/files.js").PythonFiles & { worker: string };
/** The name of the folder that holds the scanner's files. */
declare const SCANNER_VERSION: string;
/** It tells a site with its own puzzles from others, and is null for one with nonokit's. */
declare const SITE_MARK: string | null;
/** For the service worker alone: the build's folder, and the files to keep for use offline. */
declare const SITE: { app: string; files: string[] };
