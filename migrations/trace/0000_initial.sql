CREATE TABLE `chunks` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`received_at` integer NOT NULL,
	`trace_ids` text NOT NULL,
	`spans` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `scores` (
	`trace_id` text NOT NULL,
	`monitor_id` text NOT NULL,
	`scores` text NOT NULL,
	PRIMARY KEY(`trace_id`, `monitor_id`)
);
--> statement-breakpoint
CREATE TABLE `traces` (
	`position` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`source` text NOT NULL,
	`start` real NOT NULL,
	`has_root` integer NOT NULL,
	`latency_ms` real NOT NULL,
	`latency_bin` integer NOT NULL,
	`input_tokens` real,
	`output_tokens` real,
	`total_tokens` real,
	`cost_usd` real,
	`span_count` integer NOT NULL,
	`bytes` integer NOT NULL,
	`marks` text NOT NULL,
	`name` text,
	`error` text,
	`model` text,
	`service` text,
	`environment` text,
	`session_id` text,
	`user_id` text,
	`chunk_ids` text NOT NULL,
	`input_search` text,
	`output_search` text,
	`input` text,
	`actual_output` text,
	`summary` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `traces_id_unique` ON `traces` (`id`);