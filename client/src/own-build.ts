import * as vscode from 'vscode';

interface Product {
  readonly nameLong?: string;
  readonly ideVersion?: string;
}

/** In Antigravity IDE, its build. `vscode.version` is that of the VS Code inside it. */
export async function ownBuild(): Promise<string | undefined> {
  try {
    const bytes = await vscode.workspace.fs.readFile(vscode.Uri.file(`${vscode.env.appRoot}/product.json`));
    const { nameLong = '', ideVersion } = JSON.parse(new TextDecoder().decode(bytes)) as Product;
    return ideVersion && /antigravity/i.test(nameLong) ? `ide@${ideVersion}` : undefined;
  } catch {
    return undefined;
  }
}
