import type { Snapshot } from '../../store/snapshots/snapshot-file.js';

export const SNAPSHOT_JSON = '{id, url, tag, datetime}';

export interface SnapshotEntry {
  id: string;
  url: string;
  tag: string | null;
  /** `YYYY-MM-DD HH:MM:SS`, in the local time zone. */
  datetime: string;
}

export function entryOf({ id, url, tag, capturedAt }: Omit<Snapshot, 'html'>): SnapshotEntry {
  const date = new Date(capturedAt * 1000);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return { id, url, tag, datetime: (local.toJSON() ?? '').slice(0, 19).replace('T', ' ') };
}
