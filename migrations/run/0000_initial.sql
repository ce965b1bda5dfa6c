CREATE TABLE `cases` (
	`position` integer PRIMARY KEY NOT NULL,
	`case_id` text NOT NULL,
	`content_hash` text NOT NULL,
	`critical` integer NOT NULL,
	`tags` text NOT NULL,
	`input` text NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `cases_by_id` ON `cases` (`case_id`);--> statement-breakpoint
CREATE TABLE `evidence` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `facts` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `results` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`position` integer NOT NULL,
	`repeat` integer NOT NULL,
	`extra` integer NOT NULL,
	`status` text DEFAULT 'pending' NOT NULL,
	`latency_ms` real,
	`tokens` real,
	`cost_usd` real,
	`judge_cost_usd` real DEFAULT 0,
	`error` text,
	`scores` text DEFAULT '{}' NOT NULL,
	`work` text,
	`output` text,
	`reply` text
);
--> statement-breakpoint
CREATE INDEX `extra_attempts_by_case` ON `results` (`position`) WHERE extra = 1;