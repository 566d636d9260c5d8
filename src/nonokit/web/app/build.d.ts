// The constants that the builder has esbuild write into the scripts.

declare const PYODIDE_VERSION: string;
/** Pyodide's list of packages, cut down to none. */
declare const PYODIDE_LOCK: object;
/** The name of the folder that holds the scanner's files. */
declare const SCANNER_VERSION: string;
/** For the service worker alone: the build's folder, and the files to keep for use offline. */
declare const SITE: { app: string; files: string[] };
