import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { printableJson } from '../terminal.ts';
import type { PageData } from './page/data.ts';

/** The build puts the page's script and style beside the command. */
const asset = (name: string) => fs.readFileSync(path.join(import.meta.dirname, name), 'utf8');
const sourceOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The repository's text stands only in the data block, and the policy lets nothing else run or load. */
export function asHtml(data: PageData): string {
  const [script, style] = [asset('page.js'), asset('page.css')];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${sourceOf(script)}; style-src ${sourceOf(style)}">
<title>What the model receives</title>
<style>${style}</style>
</head>
<body>
<h1 id="title">What the model receives</h1>
<noscript>This page needs JavaScript. claude-lint explain prints the same as text.</noscript>
<div class="pickers">
  <label>Started in <select id="launch"></select></label>
  <label class="on-demand">Reads <select id="read"></select></label>
  <label>Narrow the lists <input id="filter" type="search" placeholder="Part of a path"></label>
</div>
<section class="card chart" aria-label="Tokens at each moment">
  <div id="bars" aria-live="polite"></div>
  <div class="legend on-demand">
    <span class="start">Loads at start</span>
    <span class="skill">Skills and subagents</span>
    <span class="read">Loads on demand</span>
    <span class="read lapsed">May be absent until triggered again</span>
    <b id="absent"></b>
  </div>
</section>
<main>
  <nav id="files" class="card" aria-label="Instruction files"></nav>
  <article class="card">
    <header><h2 id="name"></h2><p id="about"></p></header>
    <pre id="text" tabindex="0" role="region" aria-labelledby="name"></pre>
  </article>
</main>
<script id="data" type="application/json">${printableJson(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>`;
}
