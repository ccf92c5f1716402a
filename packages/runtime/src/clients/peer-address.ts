/** The port tells apart the clients of one machine. */
export function peerAddress(remote: { remoteAddress?: string; remotePort?: number }): string {
  const { remoteAddress = "", remotePort } = remote;
  return `${remoteAddress.includes(":") ? `[${remoteAddress}]` : remoteAddress}:${remotePort}`;
}
