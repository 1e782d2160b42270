import * as vscode from 'vscode';

/** In Antigravity IDE, its build. `vscode.version` is that of the VS Code inside it. */
export async function ownBuild(): Promise<string | undefined> {
  if (!/antigravity/i.test(vscode.env.appName)) return undefined;
  try {
    const bytes = await vscode.workspace.fs.readFile(vscode.Uri.file(`${vscode.env.appRoot}/product.json`));
    const { ideVersion } = JSON.parse(new TextDecoder().decode(bytes)) as { ideVersion?: string };
    return ideVersion && `ide@${ideVersion}`;
  } catch {
    return undefined;
  }
}
