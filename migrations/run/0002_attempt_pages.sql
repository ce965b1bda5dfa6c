CREATE TABLE `attempt_pages` (
	`position` integer PRIMARY KEY NOT NULL,
	`next` integer NOT NULL,
	`attempts` text NOT NULL
);
--> statement-breakpoint
CREATE TRIGGER `outdate_page_on_insert` AFTER INSERT ON `results` BEGIN
	DELETE FROM `attempt_pages` WHERE position = (SELECT max(position) FROM `attempt_pages` WHERE position <= NEW.position) AND next > NEW.position;
END;
--> statement-breakpoint
CREATE TRIGGER `outdate_page_on_update` AFTER UPDATE ON `results` BEGIN
	DELETE FROM `attempt_pages` WHERE position = (SELECT max(position) FROM `attempt_pages` WHERE position <= NEW.position) AND next > NEW.position;
END;
--> statement-breakpoint
CREATE TRIGGER `outdate_page_on_delete` AFTER DELETE ON `results` BEGIN
	DELETE FROM `attempt_pages` WHERE position = (SELECT max(position) FROM `attempt_pages` WHERE position <= OLD.position) AND next > OLD.position;
END;
