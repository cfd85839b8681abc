import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findEditor } from '../../scripts/editor/find-editor.js';
import { createProfile, packagedCheckout } from '../../scripts/editor/profile.js';
import { eventually } from '../support/eventually';

const SAMPLE_COMMAND = 'Coppice: Open Sample Data';
const COMMANDS = {
  tree: 'Train Decision Tree…',
  forest: 'Train Random Forest…',
  boosted: 'Train Boosted Trees…',
  best: 'Find the Best Model…',
};
const THEMES = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  hc: ['Dark High Contrast', 'hc-black'],
  'hc-light': ['Light High Contrast', 'hc-light'],
};
// Menus and dialogs that the operating system draws cannot be clicked by Playwright.
const CLICKABLE = {
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'window.dialogStyle': 'custom',
  'files.simpleDialog.enable': true,
  'files.autoSave': 'off',
};
/** A busy machine must not turn a small file's training into a slow one. */
const PATIENT = { 'coppice.retrainOnSaveSeconds': 600 };
/** A menu ignores clicks for its first 100 ms. */
const MENU_DELAY = 200;

/**
 * A real editor in Restricted Mode, with the .vsix installed in a clean profile and a workspace of `files` (name to
 * content). The package is the checkout's unless `vsix` names another; `others` are more packages to install.
 */
export async function launchEditor({ files = {}, settings = {}, others = [], vsix = process.env.COPPICE_VSIX } = {}) {
  const editor = await findEditor();
  const profile = createProfile({ files, settings: { ...CLICKABLE, ...PATIENT, ...settings } });
  for (const path of [vsix ?? packagedCheckout(), ...others]) editor.install(profile, path);
  const { page, close } = await editor.open(profile);
  await page.setViewportSize({ width: 1600, height: 1000 });
  await page.locator('.explorer-folders-view').waitFor({ timeout: 90_000 });

  const webview = page.locator('iframe.webview:visible').last();
  const quickInput = page.locator('.quick-input-widget');
  const explorerItem = (file) =>
    page.locator('.explorer-folders-view').getByRole('treeitem', { name: file, exact: true });
  const choice = (label) => quickInput.getByRole('option').filter({ has: page.getByText(label, { exact: true }) });

  // An editor or panel that is still taking the focus closes the palette again.
  const searchPalette = (title) =>
    eventually(async () => {
      await page.keyboard.press('F1');
      await quickInput.getByRole('textbox').fill(`>${title}`, { timeout: 2000 });
      return true;
    });

  // Extensions add their commands, menus and themes a moment after the window shows.
  await eventually(async () => {
    await searchPalette(SAMPLE_COMMAND);
    const listed = await choice(SAMPLE_COMMAND)
      .waitFor({ timeout: 2000 })
      .then(
        () => true,
        () => false,
      );
    await page.keyboard.press('Escape');
    return listed;
  });

  const api = {
    page,
    workspace: profile.workspace,
    /** The page inside the visible panel. */
    panel: webview.contentFrame().frameLocator('#active-frame'),
    quickInput,
    notifications: page.locator('.notification-list-item-message'),

    /** Leaves only these files in the workspace, and no notification. */
    async replaceFiles(files) {
      for (const name of readdirSync(profile.workspace)) rmSync(join(profile.workspace, name), { recursive: true });
      for (const [name, content] of Object.entries(files)) writeFileSync(join(profile.workspace, name), content);
      await api.runCommand('Notifications: Clear All Notifications');
      const listed = page.locator('.explorer-folders-view .explorer-item .label-name');
      await eventually(async () =>
        isDeepStrictEqual(new Set(await listed.allInnerTexts()), new Set(Object.keys(files))),
      );
    },

    async openFile(file) {
      await explorerItem(file).dblclick();
      await page.locator('.editor-instance .view-lines').first().waitFor();
    },

    async chooseFromMenu(open, label) {
      await open();
      const item = page.getByRole('menuitem', { name: label });
      await item.hover();
      await item.click({ delay: MENU_DELAY });
    },

    rightClick: (file, kind) => api.chooseFromMenu(() => explorerItem(file).click({ button: 'right' }), COMMANDS[kind]),

    async pickTarget(target) {
      await quickInput.getByPlaceholder('Which column').fill(target, { timeout: 120_000 });
      await choice(target).first().click();
      await quickInput.waitFor({ state: 'hidden' });
    },

    /** Right-clicks the file in the Explorer and picks the target. `kind` is tree, forest or boosted. */
    async train(file, kind, target) {
      await api.rightClick(file, kind);
      await api.pickTarget(target);
    },

    /** `title` is as the palette shows it, such as "Coppice: Open Sample Data". */
    async runCommand(title) {
      await searchPalette(title);
      await choice(title).first().click();
    },

    /** The command, unlike the browser's reload, waits for the editor to write its storage. */
    reload: () => Promise.all([page.waitForEvent('load'), api.runCommand('Developer: Reload Window')]),

    async closeEditors() {
      await api.runCommand('View: Close All Editors');
      await page.locator('.tabs-container .tab').first().waitFor({ state: 'detached' });
    },

    /** `theme` is light, dark, hc or hc-light. */
    async setTheme(theme) {
      const [name, className] = THEMES[theme];
      await api.runCommand('Preferences: Color Theme');
      await quickInput.getByPlaceholder('Select Color Theme').fill(name);
      await choice(name).first().click();
      await quickInput.waitFor({ state: 'hidden' });
      await page.locator(`.monaco-workbench.${className}`).waitFor();
    },

    /** Resizes the window until the panel is this wide. */
    async setPanelWidth(width, height = page.viewportSize().height) {
      for (let tries = 0; tries < 6; tries++) {
        const before = await webview.boundingBox();
        const lacking = Math.round(width - before.width);
        if (lacking === 0 && page.viewportSize().height === height) return;
        const groups = await page.locator('.editor-group-container').count();
        await page.setViewportSize({ width: page.viewportSize().width + groups * lacking, height });
        await eventually(async () => !isDeepStrictEqual(await webview.boundingBox(), before));
      }
    },

    /** The panel alone, or with `whole` the window. */
    async screenshot(path, { whole = false } = {}) {
      await page.screenshot({ path, clip: whole ? undefined : await webview.boundingBox() });
    },

    close,
  };
  return api;
}

/** Closes what each test has opened. A failing test leaves a screenshot in test-results/. */
function clearAfterEach(editor) {
  afterEach(async function () {
    const { state, title } = this.currentTest;
    if (state === 'failed') await editor.screenshot(`test-results/${title.replace(/\W+/g, '-')}.png`, { whole: true });
    await editor.closeEditors();
  });
}

/** A new editor for a mocha suite that changes the editor's settings or looks at what it remembers. */
export function useOwnEditor(files) {
  const editor = {};
  before(async () => Object.assign(editor, await launchEditor({ files: files() })));
  clearAfterEach(editor);
  after(() => editor.close?.());
  return editor;
}

let shared;

/** The editor that the other suites share, since a launch takes longer than most tests. It holds only `files`. */
export function useEditor(files) {
  const editor = {};
  before(async function () {
    if (!shared) {
      shared = await launchEditor();
      const root = this.test.parent.parent;
      root.afterAll(shared.close);
    }
    await Object.assign(editor, shared).replaceFiles(files());
  });
  clearAfterEach(editor);
  return editor;
}
