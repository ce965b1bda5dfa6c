CREATE TABLE `experiments` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`suite_id` text NOT NULL,
	`about` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `experiments_by_project` ON `experiments` (`project_id`,`id`);--> statement-breakpoint
CREATE TABLE `votes` (
	`project_id` text NOT NULL,
	`comparison_id` text NOT NULL,
	`voter` text NOT NULL,
	`case_id` text NOT NULL,
	`value` real NOT NULL,
	PRIMARY KEY(`comparison_id`, `voter`, `case_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`comparison_id`) REFERENCES `comparisons`(`id`) ON UPDATE no action ON DELETE cascade
);
