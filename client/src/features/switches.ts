// Switching items off and on, and choosing a server's tools.
import type { SwitchState } from '../../../server/src/protocol/changes';
import type { Row } from '../../../server/src/protocol/views';
import { ask } from '../ask';
import type { Host } from '../host';

export function addSwitches(host: Host): void {
  const { server } = host;

  async function switchRow(start: Omit<SwitchState, 'answers'>): Promise<void> {
    let isWritten = false;
    try {
      const state = await ask<SwitchState>({ ...start, answers: {} }, (each) =>
        server.request('agylens/switch/next', each),
      );
      isWritten = !!state && (await server.request('agylens/switch/write', state));
    } finally {
      // The editor has changed the checkbox already.
      if (!isWritten) server.redraw();
    }
  }
  host.command('switch', switchRow);
  host.button('switchOn', ({ id }: Row) => switchRow({ row: id, on: true }));
  host.button('switchOff', ({ id }: Row) => switchRow({ row: id, on: false }));

  host.command('chooseTools', async ({ id }: Row) => {
    const state = await ask({ row: id, answers: {} }, (each) => server.request('agylens/tools/next', each));
    if (state) await server.request('agylens/tools/write', state);
  });
}
