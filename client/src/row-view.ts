import * as vscode from 'vscode';
import type { Row } from '../../server/src/protocol/views';
import type { Host } from './host';

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
const { Checked, Unchecked } = vscode.TreeItemCheckboxState;

/** Draws rows from the server. The editor asks for them only while the view or group is on screen. */
export class RowView implements vscode.TreeDataProvider<Row> {
  readonly view: vscode.TreeView<Row>;
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;

  constructor(
    private readonly host: Host,
    name: string,
    private readonly rowsBelow: (parent: string | undefined) => Promise<Row[]> | Row[],
  ) {
    this.view = host.keep(
      vscode.window.createTreeView(`agylens.${name}`, { treeDataProvider: this, manageCheckboxStateManually: true }),
    );
    host.server.onDidChange(() => this.refresh());
  }

  refresh(): void {
    this.changes.fire(undefined);
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent?.details) return [...parent.details];
    try {
      return await this.rowsBelow(parent?.id);
    } catch {
      // The server died. Its successor's first change refills the view.
      return [];
    }
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { id, label, description, icon, group, actions, details, tooltip, isOn } = row;
    const state = details?.length ? 'expanded' : group;
    return {
      // Under its old id, a row that gains details would stay shut.
      id: details ? `${id} with details` : id,
      tooltip,
      label,
      description,
      iconPath: icon && new vscode.ThemeIcon(icon.id, icon.color ? new vscode.ThemeColor(icon.color) : undefined),
      collapsibleState: state ? { expanded: Expanded, collapsed: Collapsed }[state] : None,
      checkboxState: isOn === undefined ? undefined : checkboxFor(isOn),
      contextValue: actions?.join(' '),
      command: clickOn(row),
      accessibilityInformation: { label: description ? `${label}, ${description}` : label },
    };
  }

  async resolveTreeItem(item: vscode.TreeItem, row: Row): Promise<vscode.TreeItem> {
    const tooltip = isItem(row) && (await this.host.server.request('agylens/tooltip', { row: row.id }));
    if (!tooltip) return item;
    const text = new vscode.MarkdownString(`**${asText(tooltip.title)}**`);
    for (const paragraph of tooltip.paragraphs) text.appendMarkdown(`\n\n${asText(paragraph)}`);
    return { ...item, tooltip: text };
  }
}

const checkboxFor = (isOn: boolean): vscode.TreeItem['checkboxState'] => ({
  state: isOn ? Checked : Unchecked,
  tooltip: isOn ? 'On. Untick to switch it off.' : 'Off. Tick to switch it on.',
});

const isItem = ({ group, tooltip }: Row): boolean => !group && tooltip === undefined;

function clickOn(row: Row): vscode.Command | undefined {
  const click = isItem(row) ? { command: 'open', argument: { id: row.id } } : row.click;
  return click && { title: row.label, command: `agylens.${click.command}`, arguments: [click.argument] };
}

/** `appendText` would do, but it makes every space unbreakable. */
const asText = (text: string): string => text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
