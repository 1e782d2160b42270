import path from 'node:path';

const RETRY_MS = 2_000;
const ATTEMPTS = 15;

/** Uses the editor as a person does. Actions wait for their effect; finders return Playwright locators. */
export class Workbench {
  #sandbox;
  #input;

  constructor(page, sandbox) {
    this.page = page;
    this.#sandbox = sandbox;
    this.#input = page.locator('.quick-input-box input');
  }

  async ready() {
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor({ timeout: 60_000 });
  }

  /** `file` is relative to the project or starts with `~/`. The cursor lands at the start of `line`. */
  async openFile(file, line = 1) {
    const absolute = this.#sandbox.resolve(file);
    await this.#choose(`${absolute}:${line}`, path.basename(file));
    await this.page
      .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${encodeURI(absolute)}"]`)
      .waitFor();
  }

  /** `title` is the whole label in the palette, such as `View: Close All Editors`. */
  async runCommand(title) {
    await this.#choose(`>${title}`, title);
  }

  /** Replaces one line of the active editor by typing, and leaves it unsaved. */
  async replaceLine(line, text) {
    await this.#openQuickInput(`:${line}`);
    await this.page.keyboard.press('Enter');
    await this.#input.waitFor({ state: 'hidden' });
    await this.page.keyboard.press('Shift+End');
    await this.page.keyboard.type(text);
  }

  /** Clicks an item of the open quick pick. Where several can be picked, this ticks it: `accept` ends the choice. */
  async pick(label) {
    await this.quickPickRow(label).click();
  }

  /** Types into the input box whose title, prompt or placeholder holds `question`, without accepting. */
  async fillInput(question, text) {
    const widget = this.page.locator('.quick-input-widget:visible');
    await widget.getByText(question).or(widget.getByPlaceholder(question)).filter({ visible: true }).first().waitFor();
    await this.#input.fill(text);
  }

  async answerInput(question, text) {
    await this.fillInput(question, text);
    await this.accept();
  }

  async accept() {
    await this.#input.press('Enter');
  }

  async clickLens(title) {
    await this.lens(title).click();
  }

  /** Shows an activity-bar container. A click on the one already shown would hide it. */
  async openSidebar(name) {
    const tab = this.page.locator('.activitybar').getByRole('tab', { name });
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
  }

  /** Rests the mouse on a squiggle, row or word, and returns the hover's text once it holds `expected`. */
  async hover(target, expected = /\S/) {
    const hovers = this.page.locator('.monaco-hover:visible');
    const hover = hovers.filter({ hasText: expected }).first();
    await this.#retry(async () => {
      // An earlier hover must close first, or its text would pass for this one's.
      await this.page.mouse.move(0, 0);
      await hovers.first().waitFor({ state: 'hidden', timeout: RETRY_MS });
      // Text lies over a squiggle, so Playwright's own hover refuses it.
      const { x, y, width, height } = await target.first().boundingBox({ timeout: RETRY_MS });
      for (const nudge of [1, 0]) await this.page.mouse.move(x + width / 2 + nudge, y + height / 2);
      await hover.waitFor({ timeout: RETRY_MS });
    });
    return hover.innerText();
  }

  /** `label` is as in the theme picker, such as `Dark Modern`. */
  async chooseTheme(label) {
    await this.runCommand('Preferences: Color Theme');
    await this.fillInput('Color Theme', label);
    await this.pick(label);
    await this.page.locator(`.monaco-workbench[class*="${label.replaceAll(' ', '_')}" i]`).waitFor();
  }

  async screenshot(file, options) {
    await this.page.screenshot({ path: file, animations: 'disabled', ...options });
  }

  quickPickRow(label) {
    // Not by `getByText`, which would also take a part that the search has highlighted.
    const whole = new RegExp(`^\\s*${label.replace(/\W/g, '\\$&')}$`);
    const name = this.page.locator('.label-name', { hasText: whole });
    return this.page.locator('.quick-input-list .monaco-list-row:visible', { has: name }).first();
  }

  /** The prompt or validation message under the input box. */
  inputMessage(text) {
    return this.page.locator('.quick-input-message', { hasText: text });
  }

  /** Opens the sidebar with this view unfolded, and all others folded. */
  async showView(title) {
    await this.openSidebar('Agylens');
    await this.view(title).waitFor();
    const wanted = this.view(title).locator('.pane-header');
    // A row that is being revealed can take the focus, and the key with it.
    await this.#retry(async () => {
      if ((await wanted.getAttribute('aria-expanded')) !== 'true') await wanted.press('Enter');
      await wanted.and(this.page.locator('[aria-expanded="true"]')).waitFor({ timeout: RETRY_MS });
    });
    const own = await wanted.getAttribute('aria-label');
    for (const header of await this.page.locator('.sidebar .pane-header').all())
      if ((await header.getAttribute('aria-expanded')) === 'true' && (await header.getAttribute('aria-label')) !== own)
        await header.press('Enter');
  }

  /** One of the buttons that a row shows under the mouse. */
  async rowButton(label, viewTitle, name) {
    await this.treeRow(label, viewTitle).hover();
    return this.treeRow(label, viewTitle).getByRole('button', { name });
  }

  async chooseInMenu(row, name) {
    await row.click({ button: 'right' });
    await this.page.getByRole('menuitem', { name }).hover();
    await this.page.keyboard.press('Enter');
  }

  /** Takes a quick fix for the first line of the active editor that has a squiggle. */
  async quickFix(title) {
    await this.#retry(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.locator('.editor-group-container.active .view-lines').first().click();
      await this.runCommand('Go to Next Problem (Error, Warning, Info)');
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('ControlOrMeta+Period');
      await this.page
        .locator('.action-widget .monaco-list-row', { hasText: title })
        .first()
        .waitFor({ timeout: RETRY_MS });
    });
    const { x, y } = await this.page
      .locator('.action-widget .monaco-list-row', { hasText: title })
      .first()
      .boundingBox();
    // The list takes no click until the mouse has moved over it.
    await this.page.mouse.move(x + 50, y + 8, { steps: 3 });
    await this.page.mouse.click(x + 50, y + 8);
  }

  /** The errors and warnings that the status bar counts. */
  async problemCounts() {
    const text = await this.page.locator('[id="status.problems"]').innerText();
    return text.match(/\d+/g).slice(0, 2).map(Number);
  }

  /** One view of the sidebar, by its title without the counts. */
  view(title) {
    const header = this.page.locator('.pane-header .title').getByText(new RegExp(`^${title}(?::|$)`));
    return this.page.locator('.sidebar .pane', { has: header });
  }

  /** The tree rows with this label, in one view or the whole sidebar. Only rows on screen exist. */
  treeRow(label, viewTitle) {
    const scope = viewTitle ? this.view(viewTitle) : this.page.locator('.sidebar');
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    return scope.getByRole('treeitem').filter({ has: name });
  }

  /** `severity` is `error`, `warning`, `info` or `hint`. */
  squiggles(severity = 'error') {
    return this.page.locator(`.editor-group-container.active .squiggly-${severity}`);
  }

  lens(title) {
    return this.page.locator('.codelens-decoration a', { hasText: title });
  }

  /** The first line on screen, in any editor, that holds `text`. */
  line(text) {
    return this.page.locator('.view-line', { hasText: text }).first();
  }

  notification(text) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  async #openQuickInput(query) {
    await this.page.keyboard.press('F1');
    await this.#input.fill(query, { timeout: RETRY_MS });
  }

  /** The palette does not refresh while open, so a command that registers late needs a new search. */
  async #choose(query, label) {
    await this.#retry(async () => {
      if (await this.#input.isVisible()) await this.page.keyboard.press('Escape');
      await this.#openQuickInput(query);
      await this.quickPickRow(label).waitFor({ timeout: RETRY_MS });
      // A page that has just opened can take the focus, which closes the palette before the click.
      await this.quickPickRow(label).click({ timeout: 3 * RETRY_MS });
    });
  }

  async #retry(action) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await action();
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
      }
    }
  }
}
