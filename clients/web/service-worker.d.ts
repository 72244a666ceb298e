/** Written by `views.py`. `files` gives each address its digest. */
declare const SITE: { release: string; files: Record<string, string> };
