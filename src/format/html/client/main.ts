/** The script of the report, as a file and served. */
import { messageOf } from '../../../base/errors.js';
import type { Answer, ReviewState } from '../model.js';
import { currentPlace, followPointerAndFocus, moveTo } from './cursor.js';
import { element } from './dom.js';
import { Header } from './header.js';
import { listenToKeys } from './keys.js';
import { type Subject, answerOffers, copyOffers } from './offers.js';
import { ReportView, type ViewInput } from './report-view.js';
import { ReviewBar } from './review-bar.js';
import { detailInFile, reportInFile, server } from './source.js';

type Show = (input: Omit<ViewInput, 'onlyPagesOf'>) => void;

/** Sets the page up, and answers the function that shows a report in it. */
function openPage(isServed: boolean): Show {
  const header = new Header(isServed);
  const { filter } = header;
  const holder = element('div');
  let view: ReportView | undefined;
  const setFilter = (text: string): void => {
    filter.value = text;
    view!.applyFilter(text);
  };
  document.body.append(header.element, holder);
  filter.addEventListener('input', () => view?.applyFilter(filter.value));
  followPointerAndFocus();
  listenToKeys(filter);
  return (input) => {
    view = new ReportView({ ...input, onlyPagesOf: (id) => setFilter(filter.value === id ? '' : id) });
    header.show(input.data);
    // What the filter showed has been answered.
    if (!view.applyFilter(filter.value)) setFilter('');
    holder.replaceChildren(view.main);
  };
}

async function review(): Promise<void> {
  let state = await server.state();
  const show = openPage(true);
  const bar = new ReviewBar(() => void send({ answer: 'undo' }));
  const offers = answerOffers((answer, subject) => void send({ answer, ...subject }));
  document.body.append(bar.element);

  function showState(next: ReviewState): void {
    const place = currentPlace();
    state = next;
    show({ data: next.report, offers, detailOf: (entry) => server.detail(next.version, entry) });
    bar.show(next);
    moveTo(place, 'nearest');
  }

  async function send(request: { answer: 'undo' } | ({ answer: Answer } & Subject)): Promise<void> {
    if (document.body.ariaBusy) return;
    document.body.ariaBusy = 'true';
    bar.say({ text: 'Working…', details: [], isProblem: false });
    try {
      showState(await server.answer({ ...request, version: state.version }));
    } catch (error) {
      bar.say({ text: messageOf(error), details: [], isProblem: true });
    } finally {
      document.body.ariaBusy = null;
    }
  }

  showState(state);
}

async function start(): Promise<void> {
  const data = await reportInFile();
  if (data) openPage(false)({ data, offers: copyOffers, detailOf: detailInFile });
  else await review();
}

start().catch((error: unknown) => document.body.append(element('main', '', element('p', 'problem', messageOf(error)))));
