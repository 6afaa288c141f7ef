"""Model-written lists of function words, for the languages whose Stopwords ISO lists hold many content words.

Each has the articles, pronouns, prepositions, conjunctions, commonest adverbs, and the forms of the auxiliaries.
"""

WRITTEN = {
    "danish": """
ad af al aldrig alle allerede alt anden andet andre at bare blandt blev blevet blive bliver både da de dem den denne
dens der deres derfor det dets dette dig din dine disse dit dog du efter ej eller en end er et for fordi fra før
gennem haft ham han hans har havde have hende hendes her hos hun hvad hvem hver hvilke hvilken hvilket hvis hvor
hvordan hvorfor hvornår i ikke ind ingen intet ja jeg jer jeres jo kan kun kunne man mange med meget mellem men mens
mere mig min mine mit mod må måske ned nogen noget nogle nu når og også om op os over på samme samt selv selvom sig
sin sine sit skal skulle som så sådan sådanne thi til ud uden under var ved vi vil ville vor vores vort være været
""",
    "dutch": """
aan al alle alleen alles als altijd andere ben bent bij binnen daar daarom dan dat de der deze die dit doch doen
door dus een eens elk elke en er ge geen geweest haar had hadden heb hebben hebt heeft hem hen het hier hij hoe hun
iemand iets ik in is ja je jij jullie kan kon kunnen kunt maar mag me meer men met mij mijn moet moeten na naar niet
niets nog nu of om omdat onder ons onze ook op over reeds te tegen tijdens toch toen tot tussen u uit uw van veel
voor waar want waren was wat we wel welke werd werden wezen wie wij wil word worden wordt zal ze zelf zich zij zijn
zo zoals zonder zou zouden zullen
""",
    "french": """
a afin ai aie aient aies ainsi ait alors après as au aucun aucune aura aurai auraient aurais aurait auras aurez
auriez aurions aurons auront aussi autre autres aux avaient avais avait avant avec avez aviez avoir avons ayant ayez
ayons c car ce ceci cela celle celles celui ces cet cette ceux chaque chez comme contre d dans de depuis des donc
dont du dès déjà elle elles en encore entre es est et eu eue eues eurent eus eusse eussent eut eux eûmes eût furent
fus fusse fussent fut fûmes fût il ils j je jusqu jusque l la laquelle le lequel les lesquelles lesquels leur leurs
lors lorsqu lorsque lui m ma mais me mes moi mon même mêmes n ne ni non nos notre nous on ont ou où par parce parmi
pas pendant peut peuvent plus pour presqu presque puis puisqu puisque qu quand que quel quelle quelles quelqu
quelque quelques quels qui quoi quoiqu quoique s sa sans se selon sera serai seraient serais serait seras serez
seriez serions serons seront ses si soient sois soit sommes son sont sous soyez soyons suis sur t ta te tel telle
telles tels tes toi ton tous tout toute toutes très tu un une vers vos votre vous y à ça étaient étais était étant
étiez étions été êtes être
""",
    "german": """
ab aber alle allem allen aller alles als also am an ander andere anderem anderen anderer anderes anders auch auf aus
bei beim bereits bin bis bist da dabei dadurch dafür daher damit dann darauf das dass dasselbe dazu daß dein deine
deinem deinen deiner deines dem demselben den denen denn denselben der deren derer derselbe derselben des desselben
dessen dich die dies diese dieselbe dieselben diesem diesen dieser dieses dir doch dort du durch ein eine einem
einen einer eines einige einigem einigen einiger einiges einmal er es etwas euch euer eure eurem euren eurer eures
für gegen gewesen hab habe haben hat hatte hatten hier hin hinter hätte hätten ich ihm ihn ihnen ihr ihre ihrem
ihren ihrer ihres im in indem ins ist jede jedem jeden jeder jedes jedoch jene jenem jenen jener jenes jetzt kann
kein keine keinem keinen keiner keines konnte können könnte man manche manchem manchen mancher manches mehr mein
meine meinem meinen meiner meines mich mir mit muss musste müssen nach nicht nichts noch nun nur ob oder ohne schon
sehr sei seien sein seine seinem seinen seiner seines seit selbst sich sie sind so solche solchem solchen solcher
solches soll sollen sollte sollten sondern sonst sowie sowohl um und uns unser unsere unserem unseren unserer
unseres unter viel viele vom von vor war waren warst was wegen weil weiter welche welchem welchen welcher welches
wenn wer werde werden wie wieder will wir wird wirst wo wollen wollte worden wurde wurden während wäre würde würden
zu zum zur zwar zwischen über
""",
    "italian": """
a abbia abbiamo abbiano abbiate ad agl agli ai al alcune alcuni all alla alle allo altra altre altri altro anche
ancora avendo aver avere avesse avessero avete aveva avevamo avevano avevo avranno avrebbe avrebbero avrei avremo
avrà avrò avuta avute avuti avuto c che chi ci ciò coi col come con contro così cui d da dagl dagli dai dal dall
dalla dalle dallo degl degli dei del dell della delle dello di dopo dov dove e ebbe ebbero ed egli era erano eravamo
ero essa esse essendo essere essi esso fa fanno fare fosse fossero fossimo fra fu fui furono già gli ha hai hanno ho
i il in io l la le lei li lo loro lui ma mentre mi mia mie miei mio molto ne negl negli nei nel nell nella nelle
nello noi non nostra nostre nostri nostro nè né o ogni per perché però più poi possono può quale quali quando quanta
quante quanti quanto quel quell quella quelle quelli quello quest questa queste questi questo saranno sarebbe
sarebbero sarei saremo sarà sarò se sei senza si sia siamo siano siete sono sta stai stanno stata state stava stiamo
sto su sua sue sugl sugli sui sul sull sulla sulle sullo suo suoi tale tali ti tra tu tua tue tuo tuoi tutta tutte
tutti tutto un una uno vi voi vostra vostre vostri vostro è
""",
    "norwegian": """
alle andre at av bare begge blant ble blei bli blir blitt både da de deg dei deim deira deires dem den denne der
dere deres det dette di din disse ditt du dykk dykkar då eg ein eit eitt eller elles en enn er et ett etter for
fordi fra frå før gjennom ha hadde han hans har hatt hennar henne hennes her hjå ho hos hun hva hvem hver hvilke
hvilken hvis hvor hvordan hvorfor i ikke ikkje ingen inn inni ja jeg kan korleis kun kunne kva kvar kven kvifor man
mange me med medan meg meget mellom men mens mer mi min mine mitt mot mye mykje må ned no noe noen noka noko nokon
nokor nokre nå når og også om opp oss over på samme seg selv si sia sidan siden sin sine sitt sjøl skal skulle slik
so som så sånn til um under ut uten var vart ved vere verte vi vil ville vore vår våre vårt være vært å
""",
    "portuguese": """
a ainda além ao aos apenas após aquela aquelas aquele aqueles aquilo as assim até cada com como contra da das de
dela delas dele deles depois desde dessa desse desta deste do dos e ela elas ele eles em entre era eram essa essas
esse esses esta estamos estar estas estava estavam este esteja estejam estes esteve estiver estiveram estivesse
estou está estão eu foi fomos for foram forem fosse fossem fui haja havemos haver havia houve houver houvesse há
isso isto já lhe lhes mais mas me mesma mesmo meu meus minha minhas muito na nas nem nessa nesse nesta neste no nos
nossa nossas nosso nossos num numa não nós o onde os ou outra outras outro outros para pela pelas pelo pelos pode
podem pois por porque quais qual quando que quem se seja sejam sejamos sem sendo ser seremos seria seriam será serão
seu seus sido sob sobre somos sou sua suas são só também te tem temos tendo tenha tenham tenho ter teremos teria
teriam terá terão teu teus teve tido tinha tinham tive tivemos tiver tiveram tivesse tivessem toda todas todo todos
tu tua tuas têm tínhamos um uma umas uns você vocês vos à às é éramos
""",
    "russian": """
а без более больше будем будет будто будут бы был была были было быть в вам вами вас ваш вдруг ведь весь во вот
впрочем все всегда всего всей всем всех всю вся вы где да даже для до других другой его ее ей ему если есть еще ж же
за зачем здесь и из или им ими иногда их к как какая какие какой когда конечно которая которого которое которой
котором которую которые который которым которых кто куда ли либо лишь между меня мне много может можно мой моя мы на
над надо наконец нам нами нас наш наша наше нашего нашей наши наших не него нее ней нельзя нем нет ни нибудь никогда
ним ними них ничего но ну о об один однако он она они оно опять от очень перед по под после потом потому почти
поэтому при про разве с сам своего своей свои своих свой свою себе себя сейчас со совсем так также такие таких такой
там тебя тем теперь тех то тогда того тоже той только том тот тут ты у уж уже хоть хотя чего чем через что чтоб
чтобы чуть эта эти этим этих это этого этой этом этот эту я является являются
""",
    "spanish": """
a además al algo alguna algunas alguno algunos algún ante antes aquel aquella aquellas aquellos aquí así aunque aún
bajo cada como con contra cual cuales cualquier cuando cuya cuyo cómo de del desde dicha dicho donde durante e el
ella ellas ello ellos en entre era eran eres es esa esas ese eso esos esta estaba estaban estamos estando estar
estaremos estará estarán estaría estarían estas este estemos esto estos estoy estuve estuviera estuvieran estuvieron
estuvimos estuvo está estábamos están estás esté estén fue fuera fueran fueron fuese fuesen fui fuimos ha haber
habido habiendo habremos habrá habrán habría habríamos habrían había habíamos habían hacia han has hasta hay haya
hayamos hayan he hemos hubiera hubieran hubiese hubiesen hubo la las le les lo los me mediante mi mientras mis misma
mismas mismo mismos mucha muchas mucho muchos muy más mí mía mío nada ni no nos nosotras nosotros nuestra nuestras
nuestro nuestros o os otra otras otro otros para pero poco por porque puede pueden pues que quien quienes qué se sea
seamos sean según ser seremos será serán sería serían si sido siendo sin sino sobre sois solo somos son soy su sus
suya suyo sí sólo tal tales también tan tanto te tendremos tendrá tendrán tendría tenemos tener tenga tengamos
tengan tengo tenido teniendo tenía tenían ti tiene tienen tienes toda todas todo todos tras tu tus tuvieron tuvo
tuya tuyo tú u un una unas uno unos usted ustedes vosotras vosotros vuestra vuestras vuestro vuestros y ya yo él
éramos
""",
    "swedish": """
alla allt andra att av bara bland blev bli blir blivit både de dem den denna deras dess dessa det detta dig din dina
ditt dock du där därför då efter ej eller en enligt er era ert ett från för genom ha hade haft han hans har henne
hennes hon honom hos hur här i icke ingen inom inte jag ju kan kommer kunde kunna man med medan mellan men mer mig
min mina mitt mot mycket många måste ni nu när någon något några och också om oss på samma samt sedan sig sin sina
sitt själv ska skall skulle som så sådan sådana sådant till under upp ur ut utan vad var vara varför varit varje
vars vart vem vi vid vilka vilkas vilken vilket vår våra vårt än är även åt över
""",
    "turkish": """
acaba ait ama ancak arasında artık aslında ayrıca az bana bazen bazı belki ben beni benim beri bile bir biri birkaç
birçok birşey biz bize bizi bizim bu buna bunda bundan bunlar bunları bunların bunu bunun burada böyle böylece da
daha dahi de defa değil diye diğer dolayı dolayısıyla en eğer fakat gibi göre hakkında halde halen hangi hatta hem
hemen henüz hep hepsi her herhangi herkes hiç hiçbir ile ilgili ise itibaren için kadar karşın kendi kendini kendisi
kez ki kim kimse lakin mi mu mü mı nasıl ne neden nedir nerde nerede nereye niye niçin o olacak olan olarak oldu
olduğu olduğunu olmak olması olup ona ondan onlar onlara onları onların onu onun oysa pek rağmen sadece sanki sen
seni senin siz sizi sizin sonra tarafından tüm ve veya ya yani yerine yine yoksa zaten çok çünkü önce üzere şey şu
""",
}
