/**
 * Names from the Unicode CLDR in sixteen languages, long and short. They are written out, and not asked of `Intl`,
 * since a golden must not depend on the version of Node that reads it.
 */
import { words } from '../tree/tag-traits.js';

export const MONTH_NAMES: Set<string>[] = [
  words(`ene enero gen gennaio jan janeiro januar januari january janv janvier leden ledna oca ocak sty styczeń stycznia
  tammikuu tammikuuta січ січень січня янв январь января`),
  words(`feb febbraio febrero februar februari february fev fevereiro févr février helmikuu helmikuuta lut lutego luty
  únor února şub şubat лют лютий лютого февр февраль февраля`),
  words(`březen března maaliskuu maaliskuuta maart mar marca march mars mart marts marzec marzo março mrt märz бер
  березень березня мар март марта`),
  words(`abr abril apr april aprile avr avril duben dubna huhtikuu huhtikuuta kwi kwiecień kwietnia nis nisan апр апрель
  апреля квіт квітень квітня`),
  words(
    `květen května mag maggio mai maio maj maja may mayo mayıs mei toukokuu toukokuuta май мая трав травень травня`,
  ),
  words(`cze czerwca czerwiec giu giugno haz haziran juin jun june junho juni junio kesäkuu kesäkuuta červen června июн
  июнь июня черв червень червня`),
  words(`heinäkuu heinäkuuta juil juillet jul julho juli julio july lip lipca lipiec lug luglio tem temmuz července
  červenec июл июль июля лип липень липня`),
  words(`ago agosto août aug august augusti augustus ağu ağustos elokuu elokuuta sie sierpień sierpnia srpen srpna авг
  август августа серп серпень серпня`),
  words(`eyl eylül sep sept september septembre septiembre set setembro settembre syyskuu syyskuuta wrz wrzesień września
  září вер вересень вересня сент сентябрь сентября`),
  words(`eki ekim lokakuu lokakuuta oct october octobre octubre okt oktober ott ottobre out outubro paź październik
  października říjen října жовт жовтень жовтня окт октябрь октября`),
  words(`kas kasım lis listopad listopada listopadu marraskuu marraskuuta nov november novembre novembro noviembre лист
  листопад листопада нояб ноябрь ноября`),
  words(`ara aralık dec december des desember dez dezember dezembro dic dicembre diciembre déc décembre gru grudnia
  grudzień joulukuu joulukuuta prosince prosinec груд грудень грудня дек декабрь декабря`),
];

export const WEEKDAY_NAMES: Set<string> =
  words(`cmt cum cuma cumartesi czw czwartek di dienstag dim dimanche dinsdag do dom domenica domingo donderdag
  donnerstag fr fre fredag freitag fri friday gio giovedì jeu jeudi jue jueves ke keskiviikko la lauantai lun
  lundi lunedì lunes lör lördag lør lørdag ma maanantai maandag man mandag mar mardi martedì martes mer mercoledì
  mercredi mi mittwoch mié miércoles mo mon monday montag mån måndag ne neděle niedz niedziela ons onsdag paz
  pazar pazartesi pe per perjantai perşembe piątek po pon pondělí poniedziałek pt pzt pá pátek qua quarta-feira
  qui quinta-feira sa sab sabato sal salı sam samedi samstag sat saturday seg segunda-feira sex sexta-feira so sob
  sobota sonntag st středa su sun sunday sunnuntai sáb sábado sön söndag søn søndag ter terça-feira thu thursday
  ti tiistai tir tirs tirsdag tis tisdag to tor tors torsdag torstai tue tuesday ven vendredi venerdì vie viernes
  vr vrijdag wed wednesday wo woensdag wt wtorek za zaterdag zo zondag çar çarşamba út úterý čt čtvrtek śr środa
  воскресенье вс вт вторник вівторок нд неділя пʼятниця пн понедельник понеділок пт пятница сб середа ср среда
  суббота субота четвер четверг чт`);
