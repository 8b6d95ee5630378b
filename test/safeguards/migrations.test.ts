import { expect, test } from "vitest";
import { rows, said, saidOfEdit } from "./support.ts";

const added = (path: string, text: string) => saidOfEdit("destructive-migration", path, `{+${text}\n+}`);

test.each(rows`
  migrations/2.sql ¦ DROP TABLE IF EXISTS "public"."carts", items CASCADE; ¦ Drops the tables carts, items.
  prisma/migrations/2_x/migration.sql ¦ ALTER TABLE "User" DROP COLUMN "email",⏎DROP COLUMN "age"; ¦ Drops the columns User.email, User.age.
  migrations/2.sql ¦ /*⏎  - You are about to drop the column ˋbˋ on the ˋAˋ table.⏎*/⏎DROP TABLE "A";⏎ALTER TABLE "new_A" RENAME TO "A"; ¦ Drops the column A.b.
  db/migrate/2_x.rb ¦ change do⏎  alter_table :users do⏎    drop_column :email⏎  end⏎end ¦ Drops the column users.email.
  db/V2__slim.sql ¦ alter table users drop email; ¦ Drops the column users.email.
  drizzle/0002_x.sql ¦ DELETE FROM sessions WHERE old;⏎TRUNCATE TABLE logs; ¦ Deletes rows from sessions, logs.
  migrations/2.sql ¦ DROP TABLE a;⏎CREATE TABLE a (id int); ¦ Drops the table a.
  migrations/2.sql ¦ -- migrate:down⏎DROP TABLE a;⏎-- migrate:up⏎DROP TABLE b; ¦ Drops the table b.
  db/migrate/2_x.rb ¦ def change⏎  remove_column :users, :email, :string⏎  drop_table :carts⏎end ¦ Drops the column users.email; drops the table carts.
  db/migrate/2_x.rb ¦ def up⏎  change_table :users do |t|⏎    t.remove :email⏎  end⏎end ¦ Drops the column users.email.
  db/migrate/2_x.rb ¦ def down⏎end⏎def up⏎  Cart.where(old: true).delete_all⏎  Item.destroy_all⏎end ¦ Deletes rows from Cart, Item.
  app/migrations/0002_x.py ¦ operations = [⏎  migrations.RemoveField(⏎    model_name="user",⏎    name="email",⏎  ),⏎  migrations.DeleteModel(name="Cart"),⏎] ¦ Drops the column user.email; drops the table Cart.
  app/migrations/0002_x.py ¦ def forwards(apps, editor):⏎    for user in twins:⏎        user.delete() ¦ Deletes rows from user.
  alembic/versions/a.py ¦ def upgrade():⏎    with op.batch_alter_table("users") as batch:⏎        batch.drop_column("email") ¦ Drops the column users.email.
  alembic/versions/a.py ¦ def upgrade():⏎    op.execute(⏎        """⏎        DELETE FROM carts⏎        """⏎    ) ¦ Deletes rows from carts.
  database/migrations/2_x.php ¦ <?php⏎public function up(): void⏎{⏎  Schema::table('users', fn ($t) => $t->dropColumn('email'));⏎  DB::table('carts')->delete();⏎} ¦ Drops the column users.email; deletes rows from carts.
  Migrations/2_X.cs ¦ protected override void Up(MigrationBuilder b)⏎{⏎  b.DropColumn(⏎    name: "Email",⏎    table: "Users");⏎} ¦ Drops the column Users.Email.
  migrations/2.js ¦ exports.up = async (q) => {⏎  await q.removeColumn("users", "email");⏎  await q.bulkDelete("carts");⏎}; ¦ Drops the column users.email; deletes rows from carts.
  migrations/2.js ¦ export async function up(db) {⏎  await db.collection("a").drop();⏎  await db.dropCollection("b");⏎} ¦ Drops the tables a, b.
  priv/repo/migrations/2_x.exs ¦ def change do⏎  alter table(:users) do⏎    remove :email⏎  end⏎  drop table(:carts)⏎end ¦ Drops the column users.email; drops the table carts.
  db/changelog/2.xml ¦ <dropColumn tableName="users" columnName="email"/> ¦ Drops the column email.
  src/store.go ¦ db.Exec("ALTER TABLE users DROP COLUMN email") ¦ Drops the column users.email.
  app/migrations/0002_x.py ¦ Cart.objects.filter(⏎  old=True,⏎).delete() ¦ Deletes rows from Cart.
  alembic/versions/a.py ¦ op.execute(carts.delete().where(old))⏎op.execute(sa.delete(items)) ¦ Deletes rows from carts, items.
  database/migrations/2_x.php ¦ <?php⏎Cart::where('old', true)->delete(); ¦ Deletes rows from Cart.
  migration/2.go ¦ tx.Where("old").Delete(&Cart{})⏎tx.DropTables(Item{}) ¦ Deletes rows from Cart; drops the table Item.
  migration/src/m2.rs ¦ m.drop_table(Table::drop().table(Carts::Table).to_owned()); ¦ Drops the table Carts.
  Migrations/2.cs ¦ Delete.Column("Email").FromTable("Users");⏎Delete.Table("Carts"); ¦ Drops the column Users.Email; drops the table Carts.
  db/changelog/2.yaml ¦ - dropColumn:⏎    tableName: users⏎    columnName: email⏎- dropTable:⏎    tableName: carts ¦ Drops the column email; drops the table carts.
  db/migrate/2_x.rb ¦ remove_belongs_to :items, :cart ¦ Drops the column items.cart.
  migrations/1.sql ¦ DROP TABLE IF EXISTS inbox; ¦ Drops the table inbox.
  migrations/1.sql ¦ DROP TABLE orders ON CLUSTER main; ¦ Drops the table orders.
`)("%s: %j loses data", async (path, text, message) => {
  expect((await added(path, text)).replaceAll("`", "")).toBe(message);
});

test.each(rows`
  migrations/2.down.sql ¦ DROP TABLE a;
  migrations/2_x/down.sql ¦ DROP TABLE a;
  migrations/2.sql ¦ -- +goose Up⏎SELECT 1;⏎-- +goose Down⏎DROP TABLE a;
  migrations/2.sql ¦ /* You are about to drop table a. */⏎-- DROP TABLE a;
  migrations/2.sql ¦ DROP INDEX a;⏎ALTER TABLE a DROP CONSTRAINT b;⏎ALTER TABLE a ALTER COLUMN c DROP NOT NULL;
  migrations/2.sql ¦ CREATE TABLE new_a (id int);⏎INSERT INTO new_a SELECT id FROM a;⏎DROP TABLE a;⏎ALTER TABLE new_a RENAME TO a;
  migrations/2.sql ¦ ALTER TABLE a RENAME TO old_a;⏎CREATE TABLE a (id int);⏎DROP TABLE old_a;
  migrations/2.sql ¦ DROP TABLE a;⏎CREATE TABLE a (id int);⏎INSERT INTO a SELECT id FROM kept;
  migrations/2.sql ¦ CREATE TEMP TABLE work (id int);⏎DELETE FROM work;⏎DROP TABLE work;
  migrations/1.sql ¦ DROP TABLE IF EXISTS a;⏎CREATE TABLE a (id int REFERENCES b ON DELETE CASCADE);
  migrations/2.sql ¦ ALTER TABLE a DROP COLUMN b;⏎ALTER TABLE a RENAME COLUMN b_new TO b;
  migrations/2.sql ¦ ALTER TABLE a ADD COLUMN work int;⏎ALTER TABLE a DROP COLUMN work;
  migrations/2.sql ¦ CREATE TRIGGER t AFTER DELETE ON a BEGIN⏎  DELETE FROM search WHERE id = old.id;⏎END;
  db/migrate/2_x.rb ¦ reversible do |dir|⏎  dir.down { drop_table :a }⏎end
  db/migrate/2_x.rb ¦ create_table :work⏎add_column :a, :b, :text⏎drop_table :work⏎remove_column :a, :b⏎remove_index :a, :c
  db/migrate/2_x.rb ¦ drop_table :a⏎rename_table :new_a, :a⏎remove_column :b, :c⏎rename_column :b, :new_c, :c
  alembic/versions/a.py ¦ """Will drop table a later."""⏎def downgrade() -> None:⏎    op.drop_table("a")
  alembic/versions/a.py ¦ def _pg_downgrade():⏎    op.drop_table("a")
  app/migrations/0002_x.py ¦ def unseed(apps, editor):⏎    Plan.objects.all().delete()⏎operations = [migrations.RunPython(seed, unseed)]
  app/migrations/0002_x.py ¦ AddField(model_name="a", name="b"),⏎RemoveField(model_name="a", name="b"),
  Migrations/2_X.cs ¦ protected override void Down(MigrationBuilder b)⏎{⏎  b.DropTable(name: "A");⏎}
  migrations/2.js ¦ module.exports = {⏎  down: (q) => q.dropTable("a"),⏎};
  tests/migrations/test_a.py ¦ op.drop_table("a")
  src/migrate.ts ¦ const help = "Rows that you delete from the list are kept", style = "truncate font-bold";
  docs/migrations.md ¦ DROP TABLE a;
  src/store.go ¦ db.Exec("DELETE FROM sessions WHERE id = ?")
  app/migrations/0002_x.py ¦ SeparateDatabaseAndState(⏎  state_operations=[⏎    DeleteModel(name="Cart"),⏎  ],⏎)
  app/migrations/0002_x.py ¦ Cart.objects.filter(old=True).update(a=1)⏎cache.clear().delete()
  migration/2.go ¦ m := Migration{⏎  Rollback: func(tx *Engine) error {⏎    return tx.DropTables(Item{})⏎  },⏎}
  migration/2.go ¦ tx.Exec("DROP TABLE _map")⏎tx.Exec("CREATE TEMP TABLE _map (id int)")
  db/changelog/2.yaml ¦ rollback:⏎  - dropTable:⏎      tableName: carts
  database/migrations/2_x.php ¦ <?php⏎Cart::where('old', true)->update($a);⏎$file->delete();
  migrations/lint.ts ¦ warn("Use DROP TABLE IF EXISTS in down()");
  migrations/lint.ts ¦ if (sql.includes("DROP TABLE IF EXISTS")) count++;
`)("%s: %j loses none", async (path, text) => {
  expect(await added(path, text)).toBe("");
});

test("an edit far inside a migration is placed in its way up or down", async () => {
  const body = `${"    pass\n".repeat(9)}{+    op.drop_table("a")\n+}`;
  const edit = (name: string) => saidOfEdit("destructive-migration", "migrations/a.py", `def ${name}():\n${body}`);
  expect([await edit("upgrade"), await edit("downgrade")]).toEqual(["Drops the table `a`.", ""]);
});

test("a table that an earlier step of the same file made has data", async () => {
  const steps = 'const steps = [\n  "CREATE TABLE a (b int)",\n{+  "ALTER TABLE a DROP COLUMN b",\n+}];\n';
  expect(await saidOfEdit("destructive-migration", "src/migrations.ts", steps)).toBe("Drops the column `a.b`.");
});

test("what the PR itself made, or only moves, is not lost", async () => {
  const made = { "migrations/1.sql": "CREATE TABLE a (id int);\n", "migrations/2.sql": "DROP TABLE a;\n" };
  expect(await said("destructive-migration", {}, made)).toBe("");
  const squashed = {
    "migrations/1.sql": null,
    "migrations/2.sql": null,
    "migrations/all.sql": `${"SELECT 1;\n".repeat(9)}DROP TABLE a;\n`,
  };
  expect(await said("destructive-migration", made, squashed)).toBe("");
});

test.each([
  ['"id" integer', "Drops the column `cart.note`."],
  ['"id" integer, "remark" varchar(20)', ""],
  ['"id" integer, "note" text, "sum" integer', ""],
])("a table that is rebuilt with %s, where the way down has a note too, is told as %j", async (columns, told) => {
  const migration = `export class A {
  async up(runner) {
    await runner.query('CREATE TABLE "temporary_cart" (${columns})');
    await runner.query('INSERT INTO "temporary_cart"("id") SELECT "id" FROM "cart"');
    await runner.query('DROP TABLE "cart"');
    await runner.query('ALTER TABLE "temporary_cart" RENAME TO "cart"');
  }
  async down(runner) {
    await runner.query('CREATE TABLE "cart" ("id" integer, "note" varchar(20) DEFAULT (lower(1)))');
  }
}`;
  expect(await added("src/migrations/2.ts", migration)).toBe(told);
});
