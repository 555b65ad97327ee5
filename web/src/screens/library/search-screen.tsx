import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { Setting } from '../../components/setting';
import { classNames } from '../../services/class-names';
import { withQuery } from '../../services/query';
import { paths, type ScreenProps } from '../../services/routes';
import { STUDIED_GAMES } from '../../study/study-tool';
import { texts } from '../../texts/texts';
import { gameIn } from '../board/address';
import { FilterForm, filterIn, GameTabs } from './filter-form';
import { libraryPaths } from './names';
import { RecordList } from './record-list';
import { words } from './texts';
import * as css from './library.module.css';

export function SearchScreen({ query }: ScreenProps) {
  const { game } = gameIn(query);
  const w = words();
  const importLink = (
    <Link to={libraryPaths.import} class="button">
      {w.import}
    </Link>
  );
  return (
    <Page title={w.library} width="narrow" actions={importLink}>
      <GameTabs game={game} />
      <Card>
        <div>
          <FilterForm query={query} />
          <ul class={classNames('list', css.byPosition)}>
            {STUDIED_GAMES.includes(game) && (
              <Setting label={w.byPosition} opens={withQuery(libraryPaths.explore, Object.fromEntries(query))} />
            )}
            <Setting label={texts().studies} opens={paths.studies} />
          </ul>
        </div>
      </Card>
      <Card>
        <RecordList filter={{ game, ...filterIn(query) }} limit={30} />
      </Card>
    </Page>
  );
}
