"""Words of sudoku rules in the other languages that gridlift recognises."""

ACCENTED = "äöüßáàâçéèêëíìîïñóòôúùûýčďěňřšťůž"
GERMAN = """die der das und in jeder jede jedem mit von bis eine einmal genau so dass sich nicht müssen dürfen für über
Ziffer Ziffern Zahl Zahlen Zeile Spalte Feld Felder Gitter Gebiet Block Käfig Summe Pfeil Kreis Linie Regeln gelten
üblichen Fülle tragen vorkommt größer außerhalb benachbarte gerade ungerade grauen weißer schwarzer Punkte Lösung
Rätsel zusätzlich enthält wiederholen Diagonalen"""
FRENCH = """le la les de des du un une et à dans chaque par que qui ne pas être doit sont fois seule chiffre chiffres
ligne colonne région grille case cases carré règles s'appliquent placez remplissez somme flèche cercle thermomètre
différence consécutifs côté extérieur indiquée égale supérieur répéter apparaît pairs impairs grisées où même"""
SPANISH = """el la los las de del en cada y que se una vez con por no más sólo según número números dígito dígitos fila
columna región cuadrícula casilla celdas reglas aplican clásico estándar rellena suma jaula flecha círculo línea
termómetro pequeño además deben repetir pares impares puntos solución están"""
DUTCH = """de het een en van in elk elke zijn niet met tot dat één keer precies cijfer cijfers rij kolom blok vak vakjes
diagram plaats vul regels gelden standaard som pijl cirkel lijn grijze even oneven opeenvolgende voorkomen moeten
verschil tweeën coördinaat punten oplossing"""
CZECH = """a v do se na je tak aby každém každé řádku sloupci čtverci číslice čísla tabulku vyplňte doplňte právě jednou
platí pravidla klasického součet šipka kroužku čára políčka buňky šedá sudá lichá úhlopříčkách nesmí neopakovaly
sousední větší menší rozdíl řešení bodů teploměr oblastí navíc označené"""
ITALIAN = """il lo la le gli di del della in ogni e è che una volta sola non più può già perché così cifra cifre numeri
riga colonna riquadro griglia casella celle regole applicano inserire riempite somma gabbia freccia cerchio linea
pari dispari devono ripetersi punti soluzione parità difficoltà all'interno"""
FOREIGN = " ".join((GERMAN, FRENCH, SPANISH, DUTCH, CZECH, ITALIAN))
